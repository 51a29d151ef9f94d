// crash, hang and memory: a tool neither dies, nor passes its limits, nor
// touches freed or uninitialised memory.
#pragma once

#include "properties/findings/Finding.h"

namespace plumb {

/// What the poisoned heap made of the address at which a worker died.
enum class HeapFault : uint8_t {
  None,
  UseAfterFree,
  WriteAfterFree,
  Uninitialised
};

/// How a process ended.
struct Exit {
  /// As `waitpid` gives it. SIGPROF stands for the CPU limit.
  int waitStatus = 0;
  /// The process was killed for not answering.
  bool stalled = false;
  double cpuLimit = 0;
  /// What it wrote to standard error, or the end of that.
  std::string lastOutput = {};
  /// The last error that went to MLIR's diagnostics, and so not to there.
  std::string lastError = {};

  /// Whether the process called `exit` or `abort`.
  bool isOnPurpose() const;
};

/// Makes a crash a breach of contract, if an assertion has caught the running
/// step in one.
void recognizeAssertion(Finding &crash, Phase phase);

/// `frame` is the innermost function of MLIR's on the stack, if that is known.
Finding classifyDeath(const Exit &exit, HeapFault fault = HeapFault::None,
                      std::string frame = {});

} // namespace plumb
