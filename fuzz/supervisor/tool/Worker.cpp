#include "fuzz/supervisor/tool/Worker.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/Backends.h"
#include "fuzz/supervisor/tool/Replica.h"

namespace plumb {

Worker::Worker(const Tool &tool, Driver driver)
    : driver(driver), tool(tool), backend(createBackend(tool, driver)) {}

Expected<Greeting> Worker::adopt(int connection) {
  backend.reset();
  auto replica = std::make_unique<Replica>(tool);
  Expected<Greeting> greeting = replica->adopt(connection);
  backend = std::move(replica);
  if (greeting)
    driver = greeting->hasEngine ? Driver::Plumb : Driver::Stock;
  return greeting;
}

bool Worker::repeat(const Case &testCase, CheckRequest request,
                    double cpuSeconds, Outcome &outcome, bool isApart) {
  request.wantsDigest = request.wantsInput = false;
  request.isUnwatched = !isApart;
  for (request.repeat = request.conditions.repeats;
       request.repeat > 0 && outcome.isComparable() && !outcome.endedItself;
       --request.repeat) {
    if (isApart)
      refresh();
    Outcome again = backend->check(testCase, request, cpuSeconds);
    if (!isApart && (again.verdicts.hasFindingInIR() ||
                     again.output.printed.text != outcome.output.printed.text))
      return false;
    outcome.compareWithRepeat(again);
  }
  return true;
}

/// A new process costs more than most cases do, and few passes need one. But a
/// pass may keep state, such as a static counter. So a finding, a failure or a
/// difference between outputs counts only if each run has had its own process.
Outcome Worker::runAndRepeat(const Case &testCase, const CheckRequest &request,
                             double cpuSeconds) {
  auto runAfresh = [&] {
    refresh();
    return runOnce(testCase, request, cpuSeconds);
  };
  Outcome outcome = runOnce(testCase, request, cpuSeconds);
  if (!ranFresh &&
      (outcome.status == Status::Failure || !outcome.findings().empty()))
    outcome = runAfresh();
  if (Outcome first = outcome;
      !repeat(testCase, request, cpuSeconds, outcome, /*isApart=*/false)) {
    outcome = ranFresh ? std::move(first) : runAfresh();
    repeat(testCase, request, cpuSeconds, outcome, /*isApart=*/true);
  }
  if (outcome.verdicts.hasFindingInIR())
    refresh();
  return outcome;
}

Outcome Worker::runOnce(const Case &testCase, const CheckRequest &request,
                        double cpuSeconds) {
  Stopwatch clock;
  Outcome outcome = backend->check(testCase, request, cpuSeconds);
  outcome.seconds = clock.seconds();
  ranFresh = backend->wasFresh();
  return outcome;
}

/// Gives the findings that name no pass what the run as a whole says of them.
static void attributeToPipeline(const Case &testCase, Outcome &outcome) {
  if (!testCase.isGeneratedScenario())
    for (const Prefix &prefix : prefixesOf(testCase.flags))
      outcome.pipeline += " " + prefix.lastPass;
  for (Finding &finding : outcome.verdicts.findings)
    if (const auto *lost = std::get_if<LostInPrint>(&finding.violation))
      finding.evidence = lost->isInInput ? Evidence() : outcome.wholeRun();
    else if (finding.property == Property::Deterministic ||
             finding.property == Property::DriversAgree)
      finding.evidence = outcome.wholeRun();
    else if (finding.evidence.pass.empty())
      finding.evidence.footprint = outcome.pipeline;
}

Outcome Worker::run(const Case &testCase, double cpuSeconds, bool wantsDigest) {
  bool repeats = can().repeats && !testCase.isGenerated() &&
                 testCase.conditions.repeats != 0;
  CheckRequest request{.input = testCase.input(),
                       .conditions = testCase.conditions,
                       .reusesContext = testCase.isFuzzed() && !repeats,
                       .wantsDigest = wantsDigest,
                       .wantsInput =
                           testCase.comparesResults() &&
                           ResultChecker::needsInput(testCase, can())};
  Outcome outcome = repeats ? runAndRepeat(testCase, request, cpuSeconds)
                            : runOnce(testCase, request, cpuSeconds);
  if (outcome.skip || outcome.isRefused())
    return outcome;

  if (const Verdicts::Mark &mark = outcome.verdicts[Property::Deterministic];
      !mark.held && !mark.violated)
    outcome.verdicts.skip(Property::Deterministic, Skip::EarlierFinding);
  attributeToPipeline(testCase, outcome);
  if (outcome.isScenario || testCase.conditions.failAt != 0)
    return outcome;
  if (results.findsOrigins)
    retrace(testCase, cpuSeconds, outcome);
  if (testCase.comparesResults() &&
      !outcome.verdicts[Property::SameResult].skip)
    results.check(*backend, testCase, cpuSeconds, outcome);
  // To confirm a wrong result, it is enough to see the same output.
  if (repeats && !ranFresh && outcome.verdicts[Property::SameResult].violated) {
    refresh();
    request.isUnwatched = true;
    ranFresh =
        backend->check(testCase, request, cpuSeconds).output.printed.text ==
        outcome.output.printed.text;
  }
  return outcome;
}

PassInputsReply Worker::findPassInputs(const Case &testCase,
                                       PassInputsRequest request,
                                       double cpuSeconds) {
  request.rollback = testCase.conditions.rollback;
  return replyIn(backend->ask(testCase, std::move(request), cpuSeconds));
}

bool Worker::prepare(Case &testCase, double cpuSeconds) {
  testCase.text.insert(0, std::exchange(testCase.linesToPad, 0), '\n');
  if (!testCase.earlierStages.empty())
    testCase.source = testCase.text;
  return llvm::all_of(
      std::exchange(testCase.earlierStages, {}), [&](const Flags &flags) {
        Case stage{testCase.name, std::move(testCase.text), flags};
        stage.runLine = testCase.runLine;
        testCase.text = transform(stage, cpuSeconds);
        return !testCase.text.empty();
      });
}

ShrinkReply Worker::shrink(const Case &testCase, uint64_t firstEdit,
                           double cpuSeconds) {
  return replyIn(backend->ask(
      testCase, ShrinkRequest{testCase.input(), firstEdit}, cpuSeconds));
}

std::string Worker::mutate(const Case &testCase, MutateRequest request) {
  request.input = testCase.input();
  return replyIn(backend->ask(testCase, std::move(request),
                              /*cpuSeconds=*/2))
      .text;
}

std::string Worker::slice(const Case &testCase, const std::string &symbol,
                          double cpuSeconds) {
  return replyIn(backend->ask(testCase,
                              SliceRequest{testCase.input(), {symbol}},
                              cpuSeconds))
      .texts[symbol];
}

SeedReply Worker::takeApart(const Case &seed, double cpuSeconds) {
  return replyIn(backend->ask(seed, SeedRequest{seed.input()}, cpuSeconds));
}

std::vector<std::string> Worker::findTriggers(const Case &testCase,
                                              std::vector<std::string> names) {
  return replyIn(
             backend->ask(testCase,
                          TriggersRequest{testCase.input(), std::move(names)},
                          /*cpuSeconds=*/2))
      .found;
}

std::string Worker::draw(const Case &testCase, std::vector<Position> marks) {
  return replyIn(backend->ask(testCase,
                              DrawRequest{testCase.input(), std::move(marks)},
                              /*cpuSeconds=*/2))
      .text;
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

} // namespace plumb
