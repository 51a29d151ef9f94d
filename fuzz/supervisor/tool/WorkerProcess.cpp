#include "fuzz/supervisor/tool/WorkerProcess.h"

#include "fuzz/protocol/Channel.h"
#include "fuzz/supervisor/system/Clock.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using llvm::StringRef;

/// A process is replaced after so many, since damaged IR is leaked.
static constexpr unsigned requestsPerProcess = 20000;
static constexpr double secondsToStart = 60;

Skip reasonToStop() {
  return wasInterrupted() ? Skip::Interrupted : Skip::OutOfTime;
}

WorkerProcess::WorkerProcess(const Tool &tool, Driver driver)
    : tool(tool), driver(driver), activityFile(createMemoryFile()),
      outputFile(createMemoryFile()) {
  const char *what = "cannot share a file in memory with the tool";
  require(ftruncate(activityFile, sizeof(Activity)), what);
  void *memory = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, activityFile, 0);
  require(memory == MAP_FAILED ? -1 : 0, what);
  shared = new (memory) Activity;
}

WorkerProcess::~WorkerProcess() {
  stop();
  munmap(shared, sizeof(Activity));
  close(activityFile);
  close(outputFile);
}

void WorkerProcess::stop() {
  process.reset();
  if (channel >= 0)
    close(std::exchange(channel, -1));
  // It leads a process group, and has become our child.
  if (std::exchange(isReplica, false) && greeting.pid > 0) {
    kill(-greeting.pid, SIGKILL);
    while (waitpid(-greeting.pid, nullptr, 0) > 0)
      continue;
  }
  child = -1;
}

void WorkerProcess::refresh() {
  if (child < 0 || requests == 0)
    return;
  // If it has ended by itself, its number may be another process's by now.
  if (pid_t running = std::exchange(child, -1); !canReadWithin(channel, 0))
    kill(running, SIGKILL);
  if (std::optional<Reply> end = receive<Reply>(channel);
      !end || !std::holds_alternative<ChildEnded>(*end))
    stop();
}

bool WorkerProcess::waitForMessage(double patience) const {
  for (Stopwatch clock; !canReadWithin(channel, 0.05);)
    if (clock.seconds() > patience || mustGiveUp(clock.seconds()))
      return false;
  return true;
}

llvm::Expected<WorkerProcess::Start> WorkerProcess::start() {
  llvm::Expected<Command> command =
      confinedCommand(tool, driver, flags, isFromRunLine, scratch);
  if (!command)
    return command.takeError();
  command->environment.insert(
      command->environment.end(),
      {(llvm::Twine(workerVariable) + "=" + nameOf(tool.attachment)).str(),
       std::string(handshakeVariable) + "=1",
       // Otherwise each child would bind the same symbols anew.
       "LD_BIND_NOW=1"});

  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "socketpair");
  channel = ends[0];
  int theirs = moveAside(ends[1]);
  static_assert(channelFd == 3 && activityFd == 4);
  llvm::Expected<std::unique_ptr<Child>> started = Child::spawn(
      std::move(*command), {-1, -1, outputFile, theirs, activityFile});
  close(theirs);
  if (!started) {
    stop();
    return started.takeError();
  }
  process = std::move(*started);
  return awaitGreeting();
}

WorkerProcess::Start WorkerProcess::awaitGreeting() {
  std::optional<std::string> protocol = waitForMessage(secondsToStart)
                                            ? receive<std::string>(channel)
                                            : std::nullopt;
  if (protocol == protocolName()) {
    greeting = receive<Greeting>(channel).value_or(Greeting());
    return Start::Greeted;
  }
  stop();
  return protocol ? Start::OtherRelease : Start::Silent;
}

llvm::Expected<std::optional<Driver>> WorkerProcess::greet() {
  Start result = llvm::expectedToOptional(start()).value_or(Start::Silent);
  if (result == Start::OtherRelease)
    return llvm::createStringError(
        "the harness in " + tool.opt() +
        " comes from another release of mlir-plumb; build the tool again with "
        "this one, or give --way=black-box");
  if (result == Start::Silent)
    return std::nullopt;
  return greeting.hasEngine ? Driver::Plumb : Driver::Stock;
}

llvm::Expected<Greeting> WorkerProcess::adopt(int connection) {
  stop();
  channel = connection;
  send(channel, pathOfDescriptor(activityFile));
  send(channel, pathOfDescriptor(outputFile));
  Start result = awaitGreeting();
  if (result != Start::Greeted)
    return llvm::createStringError(
        result == Start::OtherRelease
            ? "its harness comes from another release of mlir-plumb; build it "
              "again with this one"
            : "it could not fork a replica that is kept from writing files");
  isReplica = true;
  return greeting;
}

Answer<Reply> WorkerProcess::exchange(const Case &testCase,
                                      TimedRequest request, unsigned runs) {
  if (secondsLeft() <= 0)
    return reasonToStop();
  // A replica's child uses up the IR.
  if (!testCase.live &&
      (flags != testCase.flags || isFromRunLine != testCase.isFromRunLine()))
    stop();
  else if (testCase.live || requests >= requestsPerProcess)
    refresh();
  if (testCase.live && !isReplica)
    return Skip::ReplicaTooSlow;
  require(ftruncate(outputFile, 0), "ftruncate");
  if (!process && !isReplica) {
    flags = testCase.flags;
    isFromRunLine = testCase.isFromRunLine();
    llvm::Expected<Start> started = start();
    if (!started)
      return Refusal{llvm::toString(started.takeError())};
    if (*started != Start::Greeted && mustStop())
      return reasonToStop();
    if (std::string output = StringRef(lastOutput()).trim().str();
        *started != Start::Greeted)
      return Refusal{output.empty() ? "cannot get inside " + tool.opt()
                                    : output};
  }
  if (child < 0) {
    requests = 0;
    std::optional<Reply> birth = receive<Reply>(channel);
    if (!birth || !std::holds_alternative<ChildStarted>(*birth)) {
      stop();
      return Refusal{tool.opt() + " could not start a process for the case"};
    }
    child = std::get<ChildStarted>(*birth).pid;
  }
  // A pass may leave a file for each case.
  if (requests++ % 256 == 0)
    scratch.clear();
  new (shared) Activity;

  double cpuSeconds = request.cpuSeconds = testCase.scaled(request.cpuSeconds);
  bool stalled = send(channel, request) &&
                 !waitForMessage(secondsToStall(cpuSeconds * runs));
  if (stalled && mustStop()) {
    stop();
    return reasonToStop();
  }
  std::optional<Reply> reply = stalled ? std::nullopt : receive<Reply>(channel);
  const auto *ended = reply ? std::get_if<ChildEnded>(&*reply) : nullptr;
  if (reply && !ended)
    return std::move(*reply);
  // A replica cannot be started again, so only its child goes.
  if (stalled && isReplica) {
    refresh();
    return Exit{SIGKILL, stalled, cpuSeconds};
  }
  // If it died after its last reply, the request is unread, or the next child
  // has it. That one's reply must not pass for the reply to another request.
  bool tookRequest = shared->process == std::exchange(child, -1);
  if (!ended || (!tookRequest && !isReplica))
    stop();
  return Exit{ended ? ended->waitStatus : SIGKILL, stalled, cpuSeconds,
              lastOutput(), shared->lastError.view().str()};
}

} // namespace plumb
