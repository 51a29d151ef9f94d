#include "fuzz/tool/Process.h"

#include "fuzz/Jobs.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using llvm::StringRef;
using llvm::sys::RetryAfterSignal;

int require(int result, const char *call) {
  if (result < 0)
    llvm::reportFatalUsageError(llvm::Twine(call) + ": " +
                                llvm::sys::StrError());
  return result;
}

int moveAside(int fd) {
  int moved = require(fcntl(fd, F_DUPFD_CLOEXEC, 10), "fcntl");
  close(fd);
  return moved;
}

int createMemoryFile() {
  int fd =
      moveAside(require(memfd_create("plumb", MFD_CLOEXEC), "memfd_create"));
  require(fcntl(fd, F_SETFL, O_APPEND), "fcntl");
  return fd;
}

static std::string readPart(int fd, off_t start, size_t size) {
  std::string text(size, '\0');
  text.resize(std::max<ssize_t>(pread(fd, text.data(), size, start), 0));
  return text;
}

std::string readEndOf(int memoryFile) {
  constexpr off_t size = 16 << 10;
  return readPart(memoryFile,
                  std::max<off_t>(lseek(memoryFile, 0, SEEK_END) - size, 0),
                  size);
}

bool canReadWithin(int fd, double seconds) {
  pollfd watched{fd, POLLIN, 0};
  int milliseconds = static_cast<int>(std::min(seconds * 1000, 2e9));
  return RetryAfterSignal(-1, poll, &watched, 1, milliseconds) > 0;
}

static std::vector<char *> asArgv(std::vector<std::string> &strings) {
  std::vector<char *> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string &string : strings)
    pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

static llvm::Error cannotRun(const Command &command, int error) {
  return llvm::createStringError(command.arguments.front() + ": " +
                                 llvm::sys::StrError(error));
}

llvm::Expected<pid_t> spawn(Command command, llvm::ArrayRef<int> files) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (auto [theirs, ours] : llvm::enumerate(files)) {
    if (ours < 0)
      posix_spawn_file_actions_addopen(&actions, theirs, "/dev/null", O_RDWR,
                                       0);
    else
      posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = -1;
  int error = posix_spawn(&process, command.arguments.front().c_str(), &actions,
                          &attributes, asArgv(command.arguments).data(),
                          asArgv(command.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0)
    return cannotRun(command, error);
  return process;
}

llvm::Error become(Command command) {
  execve(command.arguments.front().c_str(), asArgv(command.arguments).data(),
         asArgv(command.environment).data());
  return cannotRun(command, errno);
}

static double cpuSecondsOf(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0)
    clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) +
         (static_cast<double>(time.tv_nsec) / 1e9);
}

/// Returns false at the end of the output.
static bool readLines(int fd, std::string &pending,
                      llvm::function_ref<void(StringRef)> read) {
  std::array<char, 1 << 16> bytes;
  ssize_t size = RetryAfterSignal(-1, ::read, fd, bytes.data(), bytes.size());
  if (size <= 0)
    return false;
  for (StringRef rest(bytes.data(), size); !rest.empty();) {
    auto [line, after] = rest.split('\n');
    pending += line;
    if (line.size() != rest.size())
      read(std::exchange(pending, {}));
    rest = after;
  }
  return true;
}

static Death follow(pid_t process, int output, double cpuSeconds, llvm::function_ref<void(StringRef)> read) {
  // Should we be killed, a process that spins still ends.
  auto wholeSeconds = static_cast<rlim_t>(std::ceil(cpuSeconds)) + 1;
  rlimit cpu{wholeSeconds, wholeSeconds}, noCore{0, 0};
  prlimit(process, RLIMIT_CPU, &cpu, nullptr);
  prlimit(process, RLIMIT_CORE, &noCore, nullptr);

  Death death{0, false, cpuSeconds, {}};
  Stopwatch clock;
  std::string pending;
  bool spins = false, isOpen = true;
  while (!spins && !death.stalled &&
         (isOpen || waitpid(process, &death.waitStatus, WNOHANG) == 0)) {
    if (!isOpen)
      usleep(500);
    else if (canReadWithin(output, 0.02))
      isOpen = readLines(output, pending, read);
    spins = cpuSecondsOf(process) > cpuSeconds;
    death.stalled = clock.seconds() > secondsToStall(cpuSeconds);
  }
  if (spins || death.stalled) {
    // LLVM's handler flushes what the tool has printed so far.
    kill(-process, SIGABRT);
    for (Stopwatch grace; isOpen && grace.seconds() < 1;)
      isOpen = canReadWithin(output, 1) && readLines(output, pending, read);
    kill(-process, SIGKILL);
    RetryAfterSignal(-1, waitpid, process, nullptr, 0);
    death.waitStatus = SIGPROF;
  }
  if (!pending.empty())
    read(pending);
  return death;
}

llvm::Expected<Death> runToEnd(Command command, StringRef input,
                               double cpuSeconds,
                               llvm::function_ref<void(StringRef)> read) {
  int inputFile = createMemoryFile(), errorFile = createMemoryFile();
  llvm::raw_fd_ostream(inputFile, /*shouldClose=*/false) << input;
  lseek(inputFile, 0, SEEK_SET);
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC), "pipe2");
  int theirs = moveAside(ends[1]);
  llvm::Expected<pid_t> process =
      spawn(std::move(command), {inputFile, theirs, errorFile});
  close(theirs);
  Death death{};
  if (process)
    death = follow(*process, ends[0], cpuSeconds, read);
  death.lastOutput = readPart(errorFile, 0, 1 << 20);
  for (int fd : {inputFile, errorFile, ends[0]})
    close(fd);
  if (!process)
    return process.takeError();
  return death;
}

} // namespace plumb
