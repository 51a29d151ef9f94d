#include "fuzz/supervisor/system/Process.h"

#include "fuzz/supervisor/system/Clock.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using llvm::sys::RetryAfterSignal;

StringRef valueIn(ArrayRef<std::string> environment, StringRef name) {
  for (StringRef variable : environment)
    if (variable.split('=').first == name)
      return variable.split('=').second;
  return {};
}

void setIn(std::vector<std::string> &environment, StringRef name,
           const llvm::Twine &value) {
  std::string added = (name + "=" + value).str();
  llvm::erase_if(environment, [&](StringRef variable) {
    return variable.split('=').first == name;
  });
  environment.push_back(std::move(added));
}

std::vector<std::string> ownEnvironment() {
  std::vector<std::string> variables;
  for (char **entry = environ; *entry; ++entry)
    variables.emplace_back(*entry);
  return variables;
}

std::string pathOfDescriptor(int fd) {
  return formatv("/proc/{0}/fd/{1}", getpid(), fd);
}

int require(int result, const char *what) {
  if (result < 0) {
    std::string reason = llvm::sys::StrError();
    llvm::WithColor::error(llvm::errs(), "mlir-plumb")
        << what << ": " << reason << '\n';
    // Other jobs are still running.
    std::quick_exit(2);
  }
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

void fillMemoryFile(int memoryFile, StringRef text) {
  const char *what = "cannot share a file in memory with the tool";
  require(ftruncate(memoryFile, 0), what);
  while (!text.empty())
    text = text.drop_front(require(
        static_cast<int>(write(memoryFile, text.data(), text.size())), what));
  lseek(memoryFile, 0, SEEK_SET);
}

std::string readStartOf(int memoryFile, size_t mostBytes) {
  return readPart(memoryFile, 0,
                  std::min<size_t>(lseek(memoryFile, 0, SEEK_END), mostBytes));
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

static Error cannotRun(const Command &command, int error) {
  return createStringError(command.arguments.front() + ": " +
                           llvm::sys::StrError(error));
}

namespace {
/// The child shares our memory until it has started the program.
struct Launch {
  std::vector<char *> arguments, environment;
  ArrayRef<int> files;
  const Command &command;
  int lifeline;
  int error = 0;
};
} // namespace

static void setApart(const Launch &launch) {
  setpgid(0, 0);
  // When our end of the pipe closes, the system kills this whole group. The
  // signal for a parent's death would reach a script, but not what it starts.
  int lifeline = fcntl(launch.lifeline, F_DUPFD, 100);
  fcntl(lifeline, F_SETOWN, -getpid());
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);
  rlimit noCore{0, 0},
      cpu{launch.command.mostCpuSeconds, launch.command.mostCpuSeconds};
  setrlimit(RLIMIT_CORE, &noCore);
  if (cpu.rlim_max != 0)
    setrlimit(RLIMIT_CPU, &cpu);
}

static int runChild(void *given) {
  Launch &launch = *static_cast<Launch *>(given);
  if (launch.command.isInForeground) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGXFSZ, SIG_DFL);
  } else {
    setApart(launch);
  }
  for (auto [theirs, ours] : llvm::enumerate(launch.files))
    dup2(ours, theirs);
  if (launch.command.folder.empty() ||
      chdir(launch.command.folder.c_str()) == 0)
    execve(launch.command.program.empty() ? launch.arguments.front()
                                          : launch.command.program.c_str(),
           launch.arguments.data(), launch.environment.data());
  launch.error = errno;
  return 1;
}

Expected<std::unique_ptr<Child>> Child::spawn(Command command,
                                              ArrayRef<int> given) {
  static const int nothing =
      moveAside(require(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null"));
  std::vector<int> files = given;
  std::ranges::replace(files, -1, nothing);
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC), "pipe2");
  int ours = moveAside(ends[1]);
  Launch launch{asArgv(command.arguments), asArgv(command.environment), files,
                command, ends[0]};
  alignas(16) std::array<char, 64 << 10> stack;
  pid_t process = clone(runChild, stack.data() + stack.size(),
                        CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
  require(process, "cannot start a process");
  close(ends[0]);
  auto child = std::make_unique<Child>(process, ours);
  if (launch.error != 0)
    return cannotRun(command, launch.error);
  return child;
}

Child::~Child() {
  if (!status) {
    signal(SIGKILL);
    RetryAfterSignal(-1, waitpid, process, nullptr, 0);
  }
  close(lifeline);
}

std::optional<int> Child::waitStatus() {
  if (int result = 0; !status && waitpid(process, &result, WNOHANG) != 0)
    status = result;
  return status;
}

/// A process and its descendants, some of which may have left its group.
static std::vector<pid_t> familyOf(pid_t process) {
  std::vector<pid_t> family{process};
  for (size_t index = 0; index < family.size(); ++index) {
    std::ifstream children(
        formatv("/proc/{0}/task/{0}/children", family[index]).str());
    for (pid_t child = 0; children >> child;)
      family.push_back(child);
  }
  return family;
}

void Child::signal(int number) const {
  if (status)
    return;
  for (pid_t member : familyOf(process))
    if (getpgid(member) != process)
      kill(member, number);
  kill(-process, number);
}

double Child::cpuSeconds() const {
  double seconds = 0;
  for (pid_t member : familyOf(process)) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(member, &clock) == 0)
      clock_gettime(clock, &time);
    seconds += static_cast<double>(time.tv_sec) +
               (static_cast<double>(time.tv_nsec) / 1e9);
  }
  return seconds;
}

bool mustGiveUp(double secondsWaited) {
  return secondsLeft() <= 0 || (wasInterrupted() && secondsWaited > 1);
}

Error become(Command command) {
  execve(command.arguments.front().c_str(), asArgv(command.arguments).data(),
         asArgv(command.environment).data());
  return cannotRun(command, errno);
}

/// Returns false at the end of the output.
static bool readLines(int fd, std::string &pending,
                      function_ref<void(StringRef)> read) {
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

static std::optional<Exit> follow(Child &child, int output, double cpuSeconds,
                                  function_ref<void(StringRef)> read) {
  Exit exit{SIGPROF, false, cpuSeconds};
  std::string pending;
  bool spins = false, isOpen = true;
  for (Stopwatch clock, sinceLook;
       !spins && !exit.stalled && (isOpen || !child.waitStatus());) {
    if (!isOpen)
      usleep(500);
    else if (canReadWithin(output, 0.02))
      isOpen = readLines(output, pending, read);
    if (sinceLook.seconds() < 0.02)
      continue;
    sinceLook = {};
    if (mustGiveUp(clock.seconds()))
      return std::nullopt;
    spins = child.cpuSeconds() > cpuSeconds;
    exit.stalled = clock.seconds() > secondsToStall(cpuSeconds);
  }
  if (spins || exit.stalled) {
    // LLVM's handler flushes what the tool has printed so far.
    child.signal(SIGABRT);
    for (Stopwatch grace; isOpen && grace.seconds() < 1;)
      isOpen = canReadWithin(output, 1) && readLines(output, pending, read);
  } else {
    exit.waitStatus = *child.waitStatus();
  }
  if (!pending.empty())
    read(pending);
  return exit;
}

Expected<std::optional<Exit>> runToEnd(Command command, StringRef input,
                                       double cpuSeconds,
                                       function_ref<void(StringRef)> read) {
  int inputFile = createMemoryFile(), errorFile = createMemoryFile();
  fillMemoryFile(inputFile, input);
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC), "pipe2");
  int theirs = moveAside(ends[1]);
  command.mostCpuSeconds = static_cast<unsigned>(secondsToStall(cpuSeconds));
  Expected<std::unique_ptr<Child>> child =
      Child::spawn(std::move(command), {inputFile, theirs, errorFile});
  close(theirs);
  std::optional<Exit> exit;
  if (child)
    exit = follow(**child, ends[0], cpuSeconds, read);
  if (exit)
    exit->lastOutput = readStartOf(errorFile, mostErrorBytes);
  for (int fd : {inputFile, errorFile, ends[0]})
    close(fd);
  if (!child)
    return child.takeError();
  return exit;
}

} // namespace plumb
