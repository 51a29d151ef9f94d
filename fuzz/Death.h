// crash, hang and memory: a worker neither dies, nor passes its limits, nor
// touches freed or uninitialised memory.
#pragma once

#include "properties/Activity.h"
#include "properties/Finding.h"

namespace plumb {

struct Death {
  /// As `waitpid` gives it.
  int waitStatus;
  /// The supervisor killed it for not answering.
  bool stalled;
  double cpuLimit;
  /// The end of what it wrote to standard error.
  llvm::StringRef lastOutput;
};

Finding explainDeath(const Death &death, const Activity &activity);

} // namespace plumb
