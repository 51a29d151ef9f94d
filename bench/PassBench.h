// Registers benchmarks that time a pass pipeline in a worker.
#pragma once

#include "bench/Runner.h"

#include <functional>

namespace plumb::bench {

/// A way to run a workload. Its name ends the benchmark's.
struct Contender {
  std::string name;
  TimedDriver driver;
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
  /// Whether one of its sizes gets a run that counts instructions.
  bool isCounted = false;
  /// A program to run in place of the opt tool. Only its conversions are timed.
  std::string compiler = {};
};

class PassBench {
public:
  /// Sizes that give more than `maxOps` ops are left out. Instructions are
  /// counted at the largest size that gives at most `countedOps`.
  PassBench(Tool tool, int64_t maxOps, int64_t countedOps);

  /// Each is named WORKLOAD/CONTENDER/SIZE.
  void add(const Workload &workload, ArrayRef<Contender> contenders);

private:
  struct Entry;
  Runner &runnerFor(TimedDriver driver, bool counts);

  Tool tool;
  std::map<std::pair<TimedDriver, bool>, Runner> runners;
  int64_t maxOps, countedOps;
};

} // namespace plumb::bench
