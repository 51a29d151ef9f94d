#include "fuzz/Worker.h"

#include "fuzz/Death.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using llvm::StringRef;

/// A process is replaced after so many cases, since a damaged one is leaked.
static constexpr unsigned casesPerProcess = 20000;
static constexpr double secondsToStart = 60;

static int require(int result, const char *call) {
  if (result < 0)
    llvm::reportFatalUsageError(llvm::Twine(call) + ": " +
                                llvm::sys::StrError());
  return result;
}

/// Moves a descriptor above those that a worker inherits, so that setting up
/// one of these cannot overwrite another.
static int moveAside(int fd) {
  int moved = require(fcntl(fd, F_DUPFD_CLOEXEC, activityFd + 1), "fcntl");
  close(fd);
  return moved;
}

static int createMemoryFile() {
  return moveAside(require(memfd_create("plumb", MFD_CLOEXEC), "memfd_create"));
}

static bool answersWithin(int fd, double seconds) {
  pollfd watched{fd, POLLIN, 0};
  int milliseconds = static_cast<int>(std::min(seconds * 1000, 2e9));
  return llvm::sys::RetryAfterSignal(-1, poll, &watched, 1, milliseconds) > 0;
}

Worker::Worker(const Toolbox &toolbox, Driver driver)
    : toolbox(toolbox), driver(driver), activityFile(createMemoryFile()),
      outputFile(createMemoryFile()) {
  require(fcntl(outputFile, F_SETFL, O_APPEND), "fcntl");
  require(ftruncate(activityFile, sizeof(Activity)), "ftruncate");
  void *shared = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, activityFile, 0);
  require(shared == MAP_FAILED ? -1 : 0, "mmap");
  activity = new (shared) Activity;
}

Worker::~Worker() {
  stop();
  munmap(activity, sizeof(Activity));
  close(activityFile);
  close(outputFile);
}

int Worker::reap() {
  // A process that is already dying keeps its own cause of death.
  kill(process, SIGKILL);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(process, -1), &status,
                              0);
  close(std::exchange(channel, -1));
  return status;
}

void Worker::stop() {
  if (process > 0)
    reap();
}

std::string Worker::readLastOutput() const {
  std::string text(16 << 10, '\0');
  off_t end = lseek(outputFile, 0, SEEK_END);
  off_t start = std::max<off_t>(end - std::ssize(text), 0);
  text.resize(
      std::max<ssize_t>(pread(outputFile, text.data(), text.size(), start), 0));
  return text;
}

llvm::Error Worker::start(const Case &testCase) {
  flags = testCase.flags;
  casesRun = 0;
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "socketpair");
  int theirs = moveAside(ends[1]);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY,
                                   0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY,
                                   0);
  posix_spawn_file_actions_adddup2(&files, outputFile, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, theirs, channelFd);
  posix_spawn_file_actions_adddup2(&files, activityFile, activityFd);
  // In a group of its own, Ctrl-C does not reach it and look like a crash.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<std::string> arguments = flags;
  arguments.insert(arguments.begin(), toolbox.opt());
  std::vector<std::string> environment = toolbox.environment(driver);
  environment.push_back(std::string(workerVariable) + "=1");
  int error = posix_spawn(&process, toolbox.opt().c_str(), &files, &attributes,
                          asArgv(arguments).data(), asArgv(environment).data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  close(theirs);
  channel = ends[0];
  if (error != 0) {
    process = -1;
    close(channel);
    return llvm::createStringError(toolbox.opt() + ": " +
                                   llvm::sys::StrError(error));
  }

  std::optional<std::string> greeting = answersWithin(channel, secondsToStart)
                                            ? receiveText(channel)
                                            : std::nullopt;
  if (greeting == nameOf(driver))
    return llvm::Error::success();
  stop();
  if (greeting)
    return llvm::createStringError(toolbox.opt() + " cannot run the " +
                                   nameOf(driver) + " driver");
  if (std::string output = readLastOutput(); !output.empty())
    return llvm::createStringError(StringRef(output).trim());
  return llvm::createStringError("cannot get inside " + toolbox.opt() +
                                 "; it must link libMLIR.so and call "
                                 "MlirOptMain(argc, argv, name, registry)");
}

Outcome Worker::run(const Case &testCase, double cpuSeconds) {
  if (flags != testCase.flags || casesRun >= casesPerProcess)
    stop();
  require(ftruncate(outputFile, 0), "ftruncate");
  if (process < 0)
    if (llvm::Error error = start(testCase))
      return {Status::BadInput, {}, {{}, llvm::toString(std::move(error))}};

  ++casesRun;
  new (activity) Activity;
  Request request{testCase.name, testCase.conditions, cpuSeconds,
                  testCase.generated};
  // The worker limits its CPU time itself. This catches one that sleeps, and
  // must leave room for a busy machine.
  bool stalled = send(channel, request) && sendText(channel, testCase.text) &&
                 !answersWithin(channel, 5 + (5 * cpuSeconds));
  Outcome outcome;
  if (stalled || !receive(channel, outcome)) {
    int status = reap();
    std::string output = readLastOutput();
    Finding death =
        explainDeath({status, stalled, cpuSeconds, output}, *activity);
    if (!activity->parsed && wasFresh() && !testCase.generated)
      return {Status::BadInput,
              {},
              {{},
               "MLIR cannot read this file, which may be too large or nested "
               "too deeply: " +
                   death.message.text}};
    outcome = {Status::Died, {death}};
  }
  outcome.conversions = activity->conversions;
  return outcome;
}

} // namespace plumb
