// crash and hang: a worker neither dies nor passes its limit of time.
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
