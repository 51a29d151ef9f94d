#include "fuzz/supervisor/tool/WorkerProcess.h"

#include "fuzz/protocol/Channel.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/Postmortem.h"
#include "fuzz/supervisor/tool/Symbolizer.h"
#include "properties/findings/Wording.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {

/// A process is replaced after so many, since damaged IR is leaked.
static constexpr unsigned requestsPerProcess = 20000;
static constexpr double secondsToStart = 60;

WorkerProcess::WorkerProcess(const Tool &tool, Driver driver, Capabilities can)
    : Backend(tool, can), activityFile(createMemoryFile()),
      outputFile(createMemoryFile()), driver(driver) {
  const char *what = "cannot share a file in memory with the tool";
  require(ftruncate(activityFile, sizeof(Activity)), what);
  void *memory = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, activityFile, 0);
  require(memory == MAP_FAILED ? -1 : 0, what);
  shared = new (memory) Activity;
}

WorkerProcess::~WorkerProcess() {
  WorkerProcess::stop();
  munmap(shared, sizeof(Activity));
  close(activityFile);
  close(outputFile);
}

void WorkerProcess::stop() {
  process.reset();
  if (channel >= 0)
    close(std::exchange(channel, -1));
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

Expected<WorkerProcess::Start> WorkerProcess::start() {
  Expected<Command> command =
      confinedCommand(tool, driver, flags, isFromRunLine, scratch);
  if (!command)
    return command.takeError();
  command->environment.insert(
      command->environment.end(),
      {(llvm::Twine(workerVariable) + "=" + nameOf(tool.attachment)).str(),
       restartsVariable + std::string("=1"),
       // Without this, each child would bind the same symbols anew.
       "LD_BIND_NOW=1"});

  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "socketpair");
  channel = ends[0];
  int theirs = moveAside(ends[1]);
  static_assert(channelFd == 3 && activityFd == 4);
  Expected<std::unique_ptr<Child>> started = Child::spawn(
      std::move(*command), {-1, -1, outputFile, theirs, activityFile});
  close(theirs);
  if (!started) {
    stop();
    return started.takeError();
  }
  process = std::move(*started);
  return awaitGreeting();
}

bool WorkerProcess::restart() {
  std::optional<Command> command = llvm::expectedToOptional(
      confinedCommand(tool, driver, flags, isFromRunLine, scratch));
  if (!command || !greeting.isRestartable || !awaitChild())
    return false;
  child = -1;
  std::string words;
  for (const std::string &word :
       llvm::drop_begin(command->arguments, tool.launcher.size()))
    (words += word) += '\0';
  return send(channel, TimedRequest{0, RetireRequest()}) &&
         send(channel, words) && awaitGreeting() == Start::Greeted;
}

bool WorkerProcess::awaitChild() {
  if (child >= 0)
    return true;
  requests = 0;
  std::optional<Reply> birth = receive<Reply>(channel);
  if (const auto *started =
          birth ? std::get_if<ChildStarted>(&*birth) : nullptr)
    child = started->pid;
  return child >= 0;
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

Expected<std::optional<Driver>> WorkerProcess::greet() {
  Start result = llvm::expectedToOptional(start()).value_or(Start::Silent);
  if (result == Start::OtherRelease)
    return createStringError(
        "the harness in " + tool.opt() +
        " comes from another release of mlir-plumb; build the tool again with "
        "this one, or give --way=black-box");
  if (result == Start::Silent)
    return std::nullopt;
  return greeting.hasEngine ? Driver::Plumb : Driver::Stock;
}

std::optional<Answer<Reply>> WorkerProcess::connect(const Case &testCase) {
  bool hasSameFlags = flags == testCase.flags,
       hasSameFolder = isFromRunLine == testCase.isFromRunLine();
  flags = testCase.flags;
  isFromRunLine = testCase.isFromRunLine();
  if (!hasSameFolder || (process && !hasSameFlags && !restart()))
    stop();
  else if (requests >= requestsPerProcess)
    refresh();
  if (process)
    return std::nullopt;
  // A restart that has failed may have said why.
  require(ftruncate(outputFile, 0), "ftruncate");
  Expected<Start> started = start();
  if (!started)
    return Refusal{llvm::toString(started.takeError())};
  if (*started == Start::Greeted)
    return std::nullopt;
  if (mustStop())
    return reasonToStop();
  std::string output = StringRef(lastOutput()).trim().str();
  return Refusal{output.empty() ? explainHelp(flags).value_or(
                                      "cannot get inside " + tool.opt())
                                : output};
}

Answer<Reply> WorkerProcess::exchange(const Case &testCase,
                                      TimedRequest request, unsigned runs) {
  if (secondsLeft() <= 0)
    return reasonToStop();
  require(ftruncate(outputFile, 0), "ftruncate");
  if (std::optional<Answer<Reply>> silence = connect(testCase))
    return *silence;
  if (!awaitChild()) {
    stop();
    return Refusal{tool.opt() + " could not start a process for the case"};
  }
  // A pass may leave a file for each case.
  if (requests++ % 256 == 0)
    scratch.clear();
  new (shared) Activity;

  double cpuSeconds = request.cpuSeconds = testCase.scaled(request.cpuSeconds);
  bool isSent = send(channel, request), stalled = false;
  std::optional<Reply> reply;
  for (;;
       isSent = send(channel, consult(std::get<Question>(std::move(*reply))))) {
    stalled = isSent && !waitForMessage(secondsToStall(cpuSeconds * runs));
    reply = stalled ? std::nullopt : receive<Reply>(channel);
    bool isAsking = reply && std::holds_alternative<Question>(*reply);
    // What has been answered since the run had to stop means nothing.
    if ((stalled || isAsking) && mustStop()) {
      stop();
      return reasonToStop();
    }
    if (!isAsking)
      break;
  }
  const auto *ended = reply ? std::get_if<ChildEnded>(&*reply) : nullptr;
  if (reply && !ended)
    return std::move(*reply);
  // If it died after its last reply, the request is unread, or the next child
  // has it. That one's reply must not pass for the reply to another request.
  bool tookRequest = !stalled && shared->process == std::exchange(child, -1);
  if (!ended && !stalled)
    stop();
  else if (!tookRequest)
    recover(stalled);
  // An edit that kills the tool is no edit, and the next one may do.
  if (std::holds_alternative<ShrinkRequest>(request.request) && shared->parsed)
    return ShrinkReply{"", shared->edit};
  return Exit{ended ? ended->waitStatus : SIGKILL, stalled, cpuSeconds,
              lastOutput(), shared->lastError.view().str()};
}

Outcome WorkerProcess::check(const Case &testCase, CheckRequest request,
                             double cpuSeconds) {
  Answer<CheckReply> answer =
      ask(testCase, request, cpuSeconds, 2 + request.conditions.repeats);
  if (const auto *refusal = std::get_if<Refusal>(&answer))
    return {{Status::BadFlags, {{}, refusal->reason}}};
  if (const auto *reason = std::get_if<Skip>(&answer))
    return {CheckReply::skipped(*reason)};

  const Activity &activity = *shared;
  const auto *exit = std::get_if<Exit>(&answer);
  Outcome outcome{exit ? examineDeath(*exit, activity, program())
                       : std::get<CheckReply>(std::move(answer)),
                  activity.conversions, activity.isScenario,
                  activity.keepsRules};
  if (exit && !activity.parsed &&
      (testCase.isMutant() || (wasFresh() && !testCase.isGenerated())))
    return {
        {Status::BadInput,
         {{},
          "MLIR cannot read this file, which may be too large or nested "
          "too deeply: " +
              wordingOf(outcome.findings().back().violation).message.text}}};
  outcome.passRuns = activity.passRuns;
  if (exit)
    acceptRefusal(*exit, tool.refusal, outcome);
  if (outcome.status == Status::BadFlags && outcome.error.text.empty())
    outcome.error.text = StringRef(lastOutput()).trim();
  if (outcome.status == Status::BadInput && outcome.error.text.empty())
    outcome.error = {
        {testCase.name, testCase.firstLine, 1},
        "the tool does not accept the IR that begins here, and gives no error"};
  for (Finding &finding : outcome.verdicts.findings)
    if (Evidence &evidence = finding.evidence; !evidence.stack.empty())
      evidence.usersCode =
          findUsersCode(symbolize(std::exchange(evidence.stack, {}), program(),
                                  /*isFromSignal=*/false));
  if (!activity.ranSeveralPasses) {
    outcome.onlyPass = activity.pass.view();
    outcome.rollback = activity.rollback;
  }
  return outcome;
}

} // namespace plumb
