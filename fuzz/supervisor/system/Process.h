// Starting other programs, and waiting for them.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "properties/runs/Death.h"

#include <sys/types.h>

namespace plumb {

struct Command {
  /// The program's path first.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  /// Where it runs. Empty for where we do.
  std::string folder = {};
  /// A last resort, for each of its processes. Zero is no limit.
  unsigned mostCpuSeconds = 0;
  /// The command is the user's own, and runs as it would from the shell: in our
  /// process group, with our limits. It alone is killed when we are.
  bool isInForeground = false;
  /// The file to run, if the first argument is only its name.
  std::string program = {};
};

/// The value of a variable in such a list, or else an empty one.
StringRef valueIn(ArrayRef<std::string> environment, StringRef name);
/// Gives the variable this value, whether or not it had one.
void setIn(std::vector<std::string> &environment, StringRef name,
           const llvm::Twine &value);
std::vector<std::string> ownEnvironment();

/// A path by which another process can open one of our descriptors. It is
/// short, and has no space.
std::string pathOfDescriptor(int fd);

/// Ends this process with a message if a call to the system has failed.
int require(int result, const char *what);

/// Moves a descriptor above those that a child inherits, so that setting up one
/// of these cannot overwrite another.
int moveAside(int fd);

/// Every write to it appends.
int createMemoryFile();
/// Makes `text` all that a file in memory holds, to be read from its start.
void fillMemoryFile(int memoryFile, StringRef text);
std::string readStartOf(int memoryFile, size_t mostBytes);
/// The last 16 KiB of a file in memory.
std::string readEndOf(int memoryFile);

bool canReadWithin(int fd, double seconds);

/// A running program, with all that it has started. They are killed when this
/// object goes, or when we do, however that happens.
class Child {
public:
  /// The child gets `files` as its descriptors from 0 on; -1 is /dev/null. It
  /// has a process group of its own, so that Ctrl-C does not look like a crash.
  static Expected<std::unique_ptr<Child>> spawn(Command command,
                                                ArrayRef<int> files);
  Child(pid_t process, int lifeline) : process(process), lifeline(lifeline) {}
  Child(const Child &) = delete;
  ~Child();

  /// As `waitpid` gives it, once the program has ended.
  std::optional<int> waitStatus();
  void signal(int number) const;
  double cpuSeconds() const;

private:
  pid_t process;
  int lifeline;
  std::optional<int> status;
};

/// Returns only if it fails.
Error become(Command command);

/// A process limits its CPU time, or has it limited. This catches one that
/// sleeps, and must leave room for a busy machine.
inline double secondsToStall(double cpuSeconds) { return 5 + (5 * cpuSeconds); }

/// Whether to stop waiting for what has taken this long. After Ctrl-C, a quick
/// case may still finish.
bool mustGiveUp(double secondsWaited);

inline StringRef lastLineOf(StringRef output) {
  return output.trim().substr(output.trim().rfind('\n') + 1);
}

/// Of what a program writes to standard error.
inline constexpr size_t mostErrorBytes = 1 << 20;

/// Runs `command` on `input`, and shows `read` each line that it prints. Gives
/// nothing if the run must stop first.
Expected<std::optional<Exit>> runToEnd(Command command, StringRef input,
                                       double cpuSeconds,
                                       function_ref<void(StringRef)> read);

} // namespace plumb
