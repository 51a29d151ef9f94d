// How a worker runs a case again, to learn more about its findings. If such a
// run dies, the finding stays as it was.
#include "fuzz/supervisor/tool/Symbolizer.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {

/// Each narrows the search sixteenfold.
static constexpr unsigned runsToBisect = 8;

static bool isWorthRetracing(const Finding &finding) {
  const Evidence &evidence = finding.evidence;
  if (const auto *contract = std::get_if<ContractBreach>(&finding.violation))
    return contract->is<NoConvergence>();
  Blame blamed = blame(finding);
  if (blamed.ground == Ground::EarlierBreach)
    return false;
  if (blamed.ground == Ground::NullFromPass)
    return !evidence.rollback;
  // In a conversion the IR is invalid as a matter of course.
  if (const auto *death = std::get_if<DeathScene>(&evidence.scene))
    return finding.property != Property::Hang && !evidence.rollback &&
           blamed.culprit == Culprit::Pattern &&
           blamed.ground == Ground::Plain && death->running.number != 0;
  const auto *provenance = std::get_if<Provenance>(&evidence.scene);
  return finding.property == Property::Valid ||
         (finding.property == Property::DanglingUse && provenance &&
          provenance->isAfterPass);
}

/// One step may leave several ops invalid.
static bool haveOneOrigin(const Finding &one, const Finding &other) {
  const auto *first = std::get_if<Origin>(&one.evidence.scene),
             *second = std::get_if<Origin>(&other.evidence.scene);
  return one.property == other.property && first && second &&
         first->kind == Origin::Step &&
         first->step.number == second->step.number;
}

void Worker::retrace(const Case &testCase, double cpuSeconds,
                     Outcome &outcome) {
  Findings kept;
  for (Finding &finding : outcome.verdicts.findings) {
    if (finding.property == Property::Deterministic)
      retraceVariation(testCase, cpuSeconds, finding);
    RetraceReply reply{finding};
    if (isWorthRetracing(finding)) {
      Answer<RetraceReply> answer = backend->ask(
          testCase,
          RetraceRequest{testCase.input(), testCase.conditions, finding},
          cpuSeconds, runsToBisect);
      if (auto *given = std::get_if<RetraceReply>(&answer))
        reply = std::move(*given);
    }
    if (reply.finding &&
        llvm::none_of(kept, std::bind_front(haveOneOrigin, *reply.finding)))
      kept.push_back(std::move(*reply.finding));
  }
  outcome.verdicts.markOf(Property::Contract).violated =
      llvm::is_contained(llvm::map_range(kept, std::mem_fn(&Finding::property)),
                         Property::Contract);
  outcome.verdicts.findings = std::move(kept);
}

void Worker::retraceVariation(const Case &testCase, double cpuSeconds,
                              Finding &finding) {
  // The blame for those is the driver's, and needs no step.
  if (blame(finding).ground == Ground::OnlyCastsVary)
    return;
  CheckRequest request{testCase.input(), testCase.conditions};
  request.conditions.insight = Insight::Checkpoints;
  request.conditions.repeats = 0;
  auto run = [&](unsigned repeat) {
    request.repeat = repeat;
    refresh();
    return backend->check(testCase, request, cpuSeconds)
        .observations.checkpoints;
  };
  std::vector<Checkpoint> first = run(0);
  std::optional<Checkpoint> found;
  // The repeat with the number 1 has threads, and is not watched.
  for (unsigned repeat = 2; repeat <= repeatsToBeSure && !found; ++repeat)
    found = findFirstVariation(first, run(repeat));
  if (!found)
    return;
  Evidence &evidence = finding.evidence;
  if (evidence.pass != found->pass)
    evidence.rollback = found->rollback;
  evidence.pass = found->pass;
  evidence.footprint.clear();
  if (found->stretch)
    evidence.scene = *found->stretch;
}

void Worker::portray(const Case &testCase, Finding &finding,
                     double cpuSeconds) {
  Evidence &evidence = finding.evidence;
  Blame blamed = blame(finding);
  // An assertion about a folder's results fires when the folder is off the
  // stack.
  const auto *death = std::get_if<DeathScene>(&evidence.scene);
  bool isAfterFolder = death && death->phase == Phase::Folder &&
                       finding.property == Property::Contract;
  // A step that dies has no "after".
  bool hasDied =
      death && !isAfterFolder && blamed.ground != Ground::EarlierBreach &&
      blamed.ground != Ground::VerifierOnNewOp && evidence.cycle.empty();
  if (!blamed.step || blamed.step->number == 0 || hasDied)
    return;
  Input input = testCase.input();
  if (const auto *wrong = std::get_if<WrongResult>(&finding.violation);
      wrong && !wrong->slice.empty())
    input.text = wrong->slice;
  Answer<StepPortrait> answer = backend->ask(
      testCase,
      PortraitRequest{std::move(input), testCase.conditions, finding,
                      blamed.step->number, !isAfterFolder},
      cpuSeconds);
  const auto *portrait = std::get_if<StepPortrait>(&answer);
  if (!portrait)
    return;
  if (evidence.diff.empty())
    evidence.diff = portrait->diff;
  // The line at which a death came about is not the guilty step's.
  if (evidence.usersCode.empty() || death)
    evidence.usersCode = findUsersCode(
        *portrait, blamed.step->isFold || isAfterFolder, backend->program());
}

} // namespace plumb
