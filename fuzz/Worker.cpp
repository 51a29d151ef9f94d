#include "fuzz/Worker.h"

#include "fuzz/Death.h"
#include "llvm/ADT/StringExtras.h"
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
    : driver(driver), toolbox(toolbox), activityFile(createMemoryFile()),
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

void Worker::stop() {
  if (process < 0)
    return;
  kill(-process, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(process, -1), nullptr,
                              0);
  close(std::exchange(channel, -1));
  child = -1;
}

void Worker::refresh() {
  if (child < 0 || casesRun == 0)
    return;
  kill(std::exchange(child, -1), SIGKILL);
  if (Outcome death; !receive(channel, death) || death.status != Status::Died)
    stop();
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
  // Otherwise each child would bind the same symbols anew.
  environment.emplace_back("LD_BIND_NOW=1");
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

Outcome Worker::run(const Case &testCase, double cpuSeconds, bool wantsDigest) {
  Request request{testCase.name, testCase.conditions, cpuSeconds,
                  testCase.generated, wantsDigest};
  // A pass may number things with a static counter. Outputs can be compared
  // only if each comes from a process of its own.
  unsigned repeats = testCase.generated ? 0 : testCase.conditions.repeats;
  if (repeats != 0)
    refresh();
  Outcome outcome = ask(testCase, request);
  request.wantsDigest = false;
  for (request.repeat = repeats; request.repeat > 0 && outcome.isComparable();
       --request.repeat) {
    refresh();
    outcome.compareWithRepeat(ask(testCase, request));
  }
  // A comparison of outputs cannot tell which of several passes is at fault.
  for (Finding &finding : outcome.findings)
    if (finding.property == property::deterministic ||
        finding.property == property::driversAgree) {
      finding.pass = outcome.onlyPass;
      finding.rollback = outcome.rollback;
    }
  return outcome;
}

Outcome Worker::shrink(const Case &testCase, uint64_t firstEdit,
                       double cpuSeconds) {
  return ask(testCase, {testCase.name, testCase.conditions, cpuSeconds,
                        /*reuseContext=*/true, /*wantsDigest=*/false,
                        /*repeat=*/0, firstEdit});
}

Outcome Worker::ask(const Case &testCase, const Request &request) {
  auto refuse = [](std::string reason) {
    return Outcome{Status::BadInput, {}, {{}, std::move(reason)}};
  };
  if (flags != testCase.flags)
    stop();
  else if (casesRun >= casesPerProcess)
    refresh();
  require(ftruncate(outputFile, 0), "ftruncate");
  if (process < 0)
    if (llvm::Error error = start(testCase))
      return refuse(llvm::toString(std::move(error)));
  if (child < 0) {
    casesRun = 0;
    if (!llvm::to_integer(receiveText(channel).value_or(""), child) ||
        child <= 0) {
      stop();
      return refuse(toolbox.opt() + " could not start a process for the case");
    }
  }

  ++casesRun;
  new (activity) Activity;
  // The worker limits its CPU time itself. This catches one that sleeps, and
  // must leave room for a busy machine.
  double cpuSeconds = request.cpuSeconds;
  bool stalled =
      send(channel, request, testCase.text) &&
      !answersWithin(channel,
                     5 + (5 * cpuSeconds * (1 + request.conditions.repeats)));
  Outcome outcome;
  bool answered = !stalled && receive(channel, outcome);
  if (!answered || outcome.status == Status::Died) {
    child = -1;
    // It may have left part of the request unread.
    if (!answered || !activity->parsed)
      stop();
    std::string output = readLastOutput();
    Finding death = explainDeath(
        {answered ? outcome.waitStatus : SIGKILL, stalled, cpuSeconds, output},
        *activity);
    if (!activity->parsed && wasFresh() && !testCase.generated)
      return refuse("MLIR cannot read this file, which may be too large or "
                    "nested too deeply: " +
                    death.message.text);
    outcome = {Status::Died, {death}};
    outcome.edit = activity->edit;
  }
  outcome.conversions = activity->conversions;
  if (!activity->ranSeveralPasses) {
    outcome.onlyPass = activity->pass.view();
    outcome.rollback = activity->rollbackMode();
  }
  outcome.keepsRules = activity->keepsRules;
  return outcome;
}

} // namespace plumb
