// Runs a workload under one driver, and measures its time or its instructions.

#pragma once

#include "fuzz/supervisor/tool/WorkerProcess.h"

namespace plumb::bench {

/// The worker must have libplumb-timer.so as its probe.
TimeReply timeCase(WorkerProcess &worker, const Case &testCase);

/// The floor is a driver with no bookkeeping: see floor/BareDriver.h.
enum class TimedDriver : uint8_t { Stock, Engine, Floor };

class Runner {
public:
  /// One that `counts` runs under Callgrind, and adds "instructions" to the
  /// measures.
  Runner(Tool tool, TimedDriver driver, bool counts);

  /// Measures the case's pipeline in the opt tool. Each run has a process to
  /// itself, as under mlir-opt.
  TimeReply runPasses(Case testCase);
  /// Measures the conversions of `compiler`, which reads the case's text.
  TimeReply runCompiler(const std::string &compiler, const Case &testCase);

private:
  Tool tool;
  Driver driver;
  bool counts;
  ScratchFolder dumps;
  WorkerProcess worker;
};

} // namespace plumb::bench
