// Starting other programs, and waiting for them.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <sys/types.h>
#include <vector>

namespace plumb {

struct Command {
  /// The program's path first.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
};

/// Ends this process if a call to the system has failed.
int require(int result, const char *call);
/// Moves a descriptor above those that a child inherits, so that setting up one
/// of these cannot overwrite another.
int moveAside(int fd);
/// Every write to it appends.
int createMemoryFile();
/// Its last 16 KiB.
std::string readEndOf(int memoryFile);
bool canReadWithin(int fd, double seconds);

/// The child gets `files` as its descriptors from 0 on; -1 is /dev/null. It has
/// a process group of its own, so that Ctrl-C does not look like a crash.
/// It is killed when this thread ends.
llvm::Expected<pid_t> spawn(Command command, llvm::ArrayRef<int> files);
/// Returns only if it fails.
llvm::Error become(Command command);

/// How a process ended.
struct Death {
  /// As `waitpid` gives it. SIGPROF stands for the CPU limit.
  int waitStatus;
  /// It was killed for not answering.
  bool stalled;
  double cpuLimit;
  /// What it wrote to standard error, or the end of that.
  std::string lastOutput;
};

/// A process limits its CPU time, or has it limited. This catches one that
/// sleeps, and must leave room for a busy machine.
inline double secondsToStall(double cpuSeconds) { return 5 + (5 * cpuSeconds); }

/// Runs `command` on `input`, and shows `read` each line that it prints.
llvm::Expected<Death> runToEnd(Command command, llvm::StringRef input,
                               double cpuSeconds,
                               llvm::function_ref<void(llvm::StringRef)> read);

} // namespace plumb
