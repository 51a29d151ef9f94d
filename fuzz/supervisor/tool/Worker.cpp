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

void Worker::repeat(const Case &testCase, CheckRequest request,
                    double cpuSeconds, Outcome &outcome) {
  request.wantsDigest = request.wantsInput = false;
  for (request.repeat = request.conditions.repeats;
       request.repeat > 0 && outcome.isComparable() && !outcome.endedItself;
       --request.repeat) {
    // A new process costs more than most cases do, and few passes need one.
    Outcome again = backend->check(testCase, request, cpuSeconds);
    if (again.verdicts.hasFindingInIR() ||
        again.output.printed.text != outcome.output.printed.text) {
      refresh();
      again = backend->check(testCase, request, cpuSeconds);
    }
    outcome.compareWithRepeat(again);
  }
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
  CheckRequest request{.input = testCase.input(),
                       .conditions = testCase.conditions,
                       .reusesContext = testCase.isFuzzed(),
                       .wantsDigest = wantsDigest,
                       .wantsInput =
                           testCase.comparesResults() &&
                           ResultChecker::needsInput(testCase, can())};
  // A pass may number things with a static counter. A difference between
  // outputs counts only if each comes from a process of its own.
  bool repeats = can().repeats && !testCase.isGenerated() &&
                 testCase.conditions.repeats != 0;
  if (repeats)
    refresh();
  Stopwatch clock;
  Outcome outcome = backend->check(testCase, request, cpuSeconds);
  outcome.seconds = clock.seconds();
  ranFresh = backend->wasFresh();
  if (outcome.skip || outcome.isRefused())
    return outcome;

  if (repeats)
    repeat(testCase, request, cpuSeconds, outcome);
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
