#include "fuzz/tool/Process.h"

#include "fuzz/Jobs.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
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

namespace {
/// The child shares our memory until it has started the program.
struct Launch {
  std::vector<char *> arguments, environment;
  llvm::ArrayRef<int> files;
  pid_t parent = getpid();
  int error = 0;
};
} // namespace

static int runChild(void *given) {
  Launch &launch = *static_cast<Launch *>(given);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != launch.parent)
    return 1;
  for (auto [theirs, ours] : llvm::enumerate(launch.files))
    dup2(ours, theirs);
  execve(launch.arguments.front(), launch.arguments.data(),
         launch.environment.data());
  launch.error = errno;
  return 1;
}

// posix_spawn cannot tie the child's life to ours.
llvm::Expected<pid_t> spawn(Command command, llvm::ArrayRef<int> given) {
  static const int nothing =
      moveAside(require(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null"));
  std::vector<int> files = given;
  std::ranges::replace(files, -1, nothing);
  Launch launch{asArgv(command.arguments), asArgv(command.environment), files};
  alignas(16) std::array<char, 64 << 10> stack;
  pid_t process = clone(runChild, stack.data() + stack.size(),
                        CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
  if (process < 0)
    return cannotRun(command, errno);
  if (launch.error == 0)
    return process;
  RetryAfterSignal(-1, waitpid, process, nullptr, 0);
  return cannotRun(command, launch.error);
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

static Death follow(pid_t process, int output, double cpuSeconds,
                    llvm::function_ref<void(StringRef)> read) {
  rlimit noCore{0, 0};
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
    death.stalled =
        clock.seconds() > (wasInterrupted() ? 1 : secondsToStall(cpuSeconds));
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
