#include "fuzz/supervisor/tool/Worker.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "fuzz/supervisor/tool/Postmortem.h"
#include "fuzz/supervisor/tool/Symbolizer.h"
#include "properties/findings/Wording.h"

namespace plumb {

Outcome Worker::check(const Case &testCase, const CheckRequest &request,
                      double cpuSeconds) {
  Answer<CheckReply> answer = process.ask(testCase, request, cpuSeconds,
                                          2 + request.conditions.repeats);
  if (const auto *refusal = std::get_if<Refusal>(&answer))
    return {{Status::BadFlags, {{}, refusal->reason}}};
  if (const auto *reason = std::get_if<Skip>(&answer))
    return {CheckReply::skipped(*reason)};

  const Activity &activity = process.activity();
  const auto *exit = std::get_if<Exit>(&answer);
  Outcome outcome{exit ? examineDeath(*exit, activity, process.program())
                       : std::get<CheckReply>(std::move(answer)),
                  activity.conversions, activity.isScenario,
                  activity.keepsRules};
  if (exit && !activity.parsed &&
      (testCase.isMutant || (process.wasFresh() && !testCase.generated)))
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
    outcome.error.text = llvm::StringRef(process.lastOutput()).trim();
  if (outcome.status == Status::BadInput && outcome.error.text.empty())
    outcome.error = {
        {testCase.name, testCase.firstLine, 1},
        "the tool does not accept the IR that begins here, and gives no error"};
  for (Finding &finding : outcome.verdicts.findings)
    if (Evidence &evidence = finding.evidence; !evidence.stack.empty())
      evidence.usersCode = findUsersCode(
          symbolize(std::exchange(evidence.stack, {}), process.program(),
                    /*isFromSignal=*/false));
  if (!activity.ranSeveralPasses) {
    outcome.onlyPass = activity.pass.view();
    outcome.rollback = activity.rollback;
  }
  return outcome;
}

Outcome Worker::run(const Case &testCase, double cpuSeconds, bool wantsDigest) {
  const Conditions &conditions = testCase.conditions;
  CheckRequest request{inputOf(testCase), conditions,
                       testCase.generated ||
                           conditions.insight == Insight::Coverage,
                       wantsDigest};
  bool comparesResults = testCase.comparesResults();
  request.wantsInput = comparesResults && ResultChecker::needsInput(testCase);
  // A pass may number things with a static counter. A difference between
  // outputs counts only if each comes from a process of its own.
  unsigned repeats =
      testCase.generated || tool.isBlackBox() ? 0 : conditions.repeats;
  if (repeats != 0)
    refresh();
  Stopwatch clock;
  Outcome outcome = testCase.live ? checkLive(testCase, request, cpuSeconds)
                    : tool.isBlackBox()
                        ? checkBlackBox(tool, testCase, cpuSeconds)
                        : check(testCase, request, cpuSeconds);
  outcome.seconds = clock.seconds();
  ranFresh = process.wasFresh();
  if (!testCase.isGeneratedScenario())
    for (const Prefix &prefix : prefixesOf(testCase.flags))
      outcome.pipeline += " " + prefix.lastPass;
  if (outcome.skip || outcome.isRefused())
    return outcome;
  request.wantsDigest = request.wantsInput = false;
  for (request.repeat = repeats;
       request.repeat > 0 && outcome.isComparable() && !outcome.endedItself;
       --request.repeat) {
    // A new process costs more than most cases do, and few passes need one.
    Outcome again = check(testCase, request, cpuSeconds);
    if (again.verdicts.hasFindingInIR() ||
        again.output.printed.text != outcome.output.printed.text) {
      refresh();
      again = check(testCase, request, cpuSeconds);
    }
    outcome.compareWithRepeat(again);
  }
  if (const Verdicts::Mark &mark = outcome.verdicts[Property::Deterministic];
      !mark.held && !mark.violated)
    outcome.verdicts.skip(Property::Deterministic, Skip::EarlierFinding);
  for (Finding &finding : outcome.verdicts.findings)
    if (finding.property == Property::Deterministic ||
        finding.property == Property::DriversAgree)
      finding.evidence = outcome.wholeRun();
    else if (finding.evidence.pass.empty())
      finding.evidence.footprint = outcome.pipeline;
  if (!tool.isBlackBox() && !outcome.isScenario && conditions.failAt == 0)
    retrace(testCase, cpuSeconds, outcome);
  if (comparesResults && testCase.live && !testCase.live->mayHaveSemantics)
    outcome.verdicts.skip(Property::SameResult, Skip::NoSemantics);
  else if (comparesResults && !outcome.isScenario)
    results.check(testCase, cpuSeconds, outcome);
  return outcome;
}

std::string Worker::transform(const Case &testCase, double cpuSeconds) {
  if (tool.isBlackBox())
    return transformInBlackBox(tool, testCase, cpuSeconds);
  return replyIn(process.ask(testCase, TransformRequest{inputOf(testCase)},
                             cpuSeconds))
      .text;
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
                           double cpuSeconds, bool printsGeneric) {
  Answer<ShrinkReply> answer = process.ask(
      testCase, ShrinkRequest{inputOf(testCase), firstEdit, printsGeneric},
      cpuSeconds);
  if (auto *reply = std::get_if<ShrinkReply>(&answer))
    return std::move(*reply);
  if (std::holds_alternative<Exit>(answer) && process.activity().parsed)
    return {"", process.activity().edit};
  return {};
}

std::string Worker::mutate(const Case &testCase, MutateRequest request) {
  request.input = inputOf(testCase);
  return replyIn(process.ask(testCase, std::move(request),
                             /*cpuSeconds=*/2))
      .text;
}

std::string Worker::draw(const Case &testCase, std::vector<Position> marks) {
  return replyIn(process.ask(testCase,
                             DrawRequest{inputOf(testCase), std::move(marks)},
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
