#include "fuzz/tool/Worker.h"

#include "fuzz/Jobs.h"
#include "fuzz/findings/Fault.h"
#include "fuzz/tool/BlackBox.h"
#include "fuzz/tool/Death.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using llvm::StringRef;

/// A process is replaced after so many cases, since a damaged one is leaked.
static constexpr unsigned casesPerProcess = 20000;
static constexpr double secondsToStart = 60;

Worker::Worker(const Toolbox &toolbox, Driver driver)
    : driver(driver), toolbox(toolbox), activityFile(createMemoryFile()),
      outputFile(createMemoryFile()) {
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

llvm::Expected<Driver> Worker::start(llvm::ArrayRef<std::string> given) {
  flags = given;
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "socketpair");
  int theirs = moveAside(ends[1]);
  Command command = toolbox.command(driver, flags);
  command.environment.push_back(
      (llvm::Twine(workerVariable) + "=" + nameOf(toolbox.way)).str());
  // Otherwise each child would bind the same symbols anew.
  command.environment.emplace_back("LD_BIND_NOW=1");
  static_assert(channelFd == 3 && activityFd == 4);
  llvm::Expected<pid_t> started =
      spawn(std::move(command), {-1, -1, outputFile, theirs, activityFile});
  close(theirs);
  if (!started) {
    close(ends[0]);
    return started.takeError();
  }
  process = *started;
  channel = ends[0];

  if (std::optional<std::string> greeting =
          canReadWithin(channel, secondsToStart) ? receiveText(channel)
                                                 : std::nullopt) {
    program = receiveText(channel).value_or("");
    return greeting == nameOf(Driver::Plumb) ? Driver::Plumb : Driver::Stock;
  }
  stop();
  std::string output = readEndOf(outputFile);
  return llvm::createStringError(output.empty()
                                     ? "cannot get inside " + toolbox.opt()
                                     : StringRef(output).trim().str());
}

Outcome Worker::run(const Case &testCase, double cpuSeconds, bool wantsDigest) {
  Request request{testCase.name, testCase.conditions, cpuSeconds,
                  testCase.generated ||
                      testCase.conditions.insight == Insight::Coverage,
                  wantsDigest};
  // A pass may number things with a static counter. Outputs can be compared
  // only if each comes from a process of its own.
  unsigned repeats = testCase.generated || toolbox.way == Way::BlackBox
                         ? 0
                         : testCase.conditions.repeats;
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
  if (testCase.conditions.sameResult && outcome.status == Status::Success &&
      outcome.isComparable())
    compareResults(testCase, cpuSeconds, outcome);
  return outcome;
}

void Worker::compareResults(const Case &testCase, double cpuSeconds,
                            Outcome &outcome) {
  if (!executor) {
    executing = toolbox.withDefaultOpt();
    executing->useProbe("libplumb-executor.so");
    executor = std::make_unique<Worker>(*executing, Driver::Stock);
  }
  // A death before the program runs says nothing about the passes.
  Case program{testCase.name,
               testCase.text,
               {"--convert-vector-to-scf", "--expand-strided-metadata",
                "--lower-affine", "--convert-scf-to-cf",
                "--convert-vector-to-llvm", "--convert-to-llvm",
                "--reconcile-unrealized-casts"}};
  program.isMutant = true;
  Outcome run = executor->ask(
      program, {.name = testCase.name,
                .conditions = {},
                .cpuSeconds = std::max(cpuSeconds, 1.0),
                .secondText = toolbox.way == Way::BlackBox
                                  ? transform(testCase, cpuSeconds).text
                                  : outcome.printed});
  outcome.comparedResults =
      run.status == Status::Success || run.status == Status::Died;
  outcome.whyNotCompared = run.error.text;
  for (Finding &finding : run.findings) {
    if (run.status == Status::Died)
      finding = {property::sameResult.str(),
                 finding.property,
                 {{},
                  finding.property == property::hang
                      ? "after the lowering, the program does not end"
                      : "after the lowering, the program crashes"}};
    finding.culprit =
        outcome.conversions.all != 0 ? culprit::pattern : culprit::pass;
    outcome.findings.push_back(std::move(finding));
  }
}

Outcome Worker::transform(const Case &testCase, double cpuSeconds) {
  return ask(testCase, {.name = testCase.name,
                        .conditions = {},
                        .cpuSeconds = cpuSeconds,
                        .wantsOutput = true});
}

bool Worker::prepare(Case &testCase, double cpuSeconds) {
  testCase.text.insert(0, std::exchange(testCase.linesToPad, 0), '\n');
  if (!testCase.earlierStages.empty())
    testCase.source = testCase.text;
  return llvm::all_of(
      std::exchange(testCase.earlierStages, {}), [&](const auto &stage) {
        testCase.text =
            transform({testCase.name, testCase.text, stage}, cpuSeconds).text;
        return !testCase.text.empty();
      });
}

Outcome Worker::shrink(const Case &testCase, uint64_t firstEdit,
                       double cpuSeconds, bool printsGeneric) {
  return ask(testCase, {.name = testCase.name,
                        .conditions = testCase.conditions,
                        .cpuSeconds = cpuSeconds,
                        .reuseContext = true,
                        .firstEdit = firstEdit,
                        .printsGeneric = printsGeneric});
}

Outcome Worker::mutate(const Case &testCase, std::string donor, uint64_t seed) {
  return ask(testCase, {.name = testCase.name,
                        .conditions = {},
                        .cpuSeconds = 2,
                        .reuseContext = true,
                        .mutationSeed = seed,
                        .secondText = std::move(donor)});
}

std::string Worker::draw(const Case &testCase, const Finding &finding) {
  Request request{.name = testCase.name,
                  .conditions = {},
                  .cpuSeconds = 2,
                  .marks = {finding.message.position}};
  for (const Remark &note : finding.notes)
    request.marks.push_back(note.position);
  return ask(testCase, request).text;
}

std::vector<Outcome> runAlone(const Case &testCase, std::deque<Worker> &workers,
                              double cpuSeconds) {
  std::vector<Outcome> outcomes;
  for (Worker &worker : workers) {
    worker.refresh();
    outcomes.push_back(worker.run(testCase, cpuSeconds, workers.size() == 2));
  }
  if (outcomes.size() == 2)
    compareDrivers(outcomes[0], outcomes[1]);
  return outcomes;
}

static Outcome refuse(std::string reason) {
  return {Status::BadInput, {}, {{}, std::move(reason)}};
}

Outcome Worker::explainDeath(const Death &death, bool mayBeUnreadable) const {
  Frames frames = symbolize(activity->stack.view(), program, true);
  Finding finding = classifyDeath(death, activity->heapFault, frames);
  if (!activity->parsed && mayBeUnreadable)
    return refuse("MLIR cannot read this file, which may be too large or "
                  "nested too deeply: " +
                  finding.message.text);
  Outcome outcome{Status::Died, decodeFindings(activity->earlyFindings.view())};
  outcome.edit = activity->edit;
  // After an injected failure, the pass goes on with IR that it never expected.
  if (activity->injection == Injection::Over)
    return outcome;
  blameDeath(finding, *activity, frames);
  if (std::optional<Remark> code = findUsersCode(frames);
      code && finding.culprit != culprit::driver &&
      activity->heapFault != HeapFault::WriteAfterFree)
    finding.notes.push_back(*code);
  outcome.findings.push_back(std::move(finding));
  return outcome;
}

Outcome Worker::ask(const Case &testCase, Request request) {
  // A large input takes longer, and is no hang for that.
  request.cpuSeconds *=
      std::max(1.0, static_cast<double>(testCase.text.size()) / (1 << 20));
  if (toolbox.way == Way::BlackBox)
    return runBlackBox(toolbox, testCase, request);
  if (flags != testCase.flags)
    stop();
  else if (casesRun >= casesPerProcess)
    refresh();
  require(ftruncate(outputFile, 0), "ftruncate");
  if (process < 0) {
    if (llvm::Error error = start(testCase.flags).takeError()) {
      Outcome outcome = refuse(llvm::toString(std::move(error)));
      outcome.flagsRefused = true;
      return outcome;
    }
  }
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
  double cpuSeconds = request.cpuSeconds;
  double patience =
      secondsToStall(cpuSeconds * (1 + request.conditions.repeats));
  bool stalled = false;
  if (send(channel, request, testCase.text)) {
    for (Stopwatch clock; !stalled && !canReadWithin(channel, 1);) {
      if (wasInterrupted()) {
        stop();
        return {Status::Skipped};
      }
      stalled = clock.seconds() > patience;
    }
  }
  Outcome outcome;
  bool answered = !stalled && receive(channel, outcome);
  if (!answered || outcome.status == Status::Died) {
    child = -1;
    // It may have left part of the request unread.
    if (!answered || !activity->parsed)
      stop();
    outcome =
        explainDeath({answered ? outcome.waitStatus : SIGKILL, stalled,
                      cpuSeconds, readEndOf(outputFile)},
                     testCase.isMutant || (wasFresh() && !testCase.generated));
  }
  if (outcome.flagsRefused && outcome.error.text.empty())
    outcome.error.text = StringRef(readEndOf(outputFile)).trim();
  for (Finding &finding : outcome.findings)
    if (std::optional<Remark> code = findUsersCode(
            symbolize(std::exchange(finding.stack, {}), program, false)))
      finding.notes.push_back(*code);
  outcome.conversions = activity->conversions;
  if (!activity->ranSeveralPasses) {
    outcome.onlyPass = activity->pass.view();
    outcome.rollback = activity->rollbackMode();
  }
  outcome.keepsRules = activity->keepsRules;
  return outcome;
}

} // namespace plumb
