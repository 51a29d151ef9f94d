// The supervisor's end of a worker: an opt tool, with the probe and one driver
// loaded, that runs case after case.
#pragma once

#include "fuzz/Case.h"
#include "properties/Activity.h"

#include <sys/types.h>

namespace plumb {

class Worker {
public:
  Worker(const Toolbox &toolbox, Driver driver);
  Worker(const Worker &) = delete;
  ~Worker();

  /// Starts a process if none has the case's flags. If it dies, that is the
  /// outcome's finding.
  Outcome run(const Case &testCase, double cpuSeconds);
  /// The next case gets a new process.
  void stop();
  /// Whether the last case ran in a process that no other had touched.
  bool wasFresh() const { return casesRun <= 1; }

private:
  llvm::Error start(const Case &testCase);
  /// Ends the process, and returns its wait status.
  int reap();
  std::string readLastOutput() const;

  const Toolbox &toolbox;
  Driver driver;
  /// Files in memory, for the `Activity` and for standard error.
  int activityFile, outputFile;
  Activity *activity;

  pid_t process = -1;
  int channel = -1;
  std::vector<std::string> flags;
  unsigned casesRun = 0;
};

} // namespace plumb
