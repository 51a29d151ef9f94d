// Registers benchmarks that time a pass pipeline in a worker.
#pragma once

#include "fuzz/supervisor/tool/WorkerProcess.h"

#include <functional>

namespace plumb::bench {

/// The worker must have libplumb-timer.so as its probe.
TimeReply timeCase(WorkerProcess &worker, const Case &testCase);

/// A way to run a workload. Its name ends the benchmark's.
struct Contender {
  std::string name;
  Driver driver;
  /// Unset leaves it to the pass.
  std::optional<bool> rollback = {};
  std::string engineOptions = {};
};

/// Both drivers, with rollback as the pass has it and with it off.
std::vector<Contender> allDrivers();

struct Workload {
  std::string name;
  std::vector<std::string> flags;
  std::function<std::string(int64_t size)> make;
  /// With several, their complexity is fitted.
  std::vector<int64_t> sizes;
  /// Of the IR that `make` gives, for each unit of the size.
  int64_t opsPerUnit = 1;
};

class PassBench {
public:
  /// Sizes that give more than `maxOps` ops are left out.
  PassBench(Tool tool, int64_t maxOps);

  /// Each is named WORKLOAD/CONTENDER/SIZE.
  void add(const Workload &workload, llvm::ArrayRef<Contender> contenders);
  bool anyFailed() const { return failed; }

private:
  struct Entry;
  WorkerProcess &workerFor(Driver driver) {
    return driver == Driver::Plumb ? plumb : stock;
  }

  Tool tool;
  WorkerProcess plumb, stock;
  int64_t maxOps;
  bool failed = false;
};

} // namespace plumb::bench
