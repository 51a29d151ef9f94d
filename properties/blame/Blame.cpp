#include "properties/blame/Blame.h"

#include "llvm/ADT/ArrayRef.h"

namespace plumb {
namespace {

/// What one driver's run shows.
struct Opinion : Blame {
  /// The opinion stands, whatever the other driver makes of the case.
  bool isProven = false;
};

Opinion proven(Culprit culprit, std::optional<StepRef> step,
               Ground ground = Ground::Plain) {
  return {{culprit, std::move(step), ground}, true};
}

Opinion likely(Culprit culprit, std::optional<StepRef> step = {},
               Ground ground = Ground::Plain) {
  return {{culprit, std::move(step), ground}, false};
}

using Lead = std::pair<Relative, Change>;

/// The step behind the first of these leads that any step is behind.
std::optional<StepRef> follow(const Provenance &op,
                              llvm::ArrayRef<Lead> leads) {
  for (Lead lead : leads)
    for (const Clue &clue : op.clues)
      if (Lead(clue.relative, clue.change) == lead)
        return clue.step;
  return std::nullopt;
}

std::vector<Lead> leadsForDominance(const Provenance &op) {
  using enum Relative;
  using enum Change;
  std::vector<Lead> leads{{Itself, Displaced}, {Definition, Displaced}};
  // The driver chooses the place of a cast, but it must follow its inputs.
  if (op.definitionIsCast)
    leads.insert(leads.end(),
                 {{CastInput, Displaced}, {Definition, Made}, {Itself, Moved}});
  else if (!op.isCast)
    leads.insert(leads.end(), {{Definition, Moved},
                               {Itself, Moved},
                               {Itself, Made},
                               {Itself, Fed},
                               {Definition, Made},
                               {Itself, Carried},
                               {Parent, Reshaped}});
  return leads;
}

std::vector<Lead> leadsForInvalid(const Provenance &op) {
  using enum Relative;
  using enum Change;
  std::vector<Lead> leads{
      {Itself, Made}, {Itself, Reshaped}, {Itself, Carried}, {Symbol, Made}};
  if (op.isTerminator)
    leads.insert(leads.end(), {{Parent, Made}, {Parent, Reshaped}});
  leads.insert(
      leads.end(),
      {{Itself, Fed}, {Itself, Moved}, {Itself, Filled}, {Parent, Made}});
  return leads;
}

Opinion judge(const Finding &finding, const Provenance &op) {
  auto patternOrDriver = [](const std::optional<StepRef> &step) {
    return likely(step ? Culprit::Pattern : Culprit::Driver, step);
  };
  bool isInvalid = finding.property == Property::Valid;
  if (op.isAfterPass && (!isInvalid || !op.isAsConversionLeftIt))
    return proven(Culprit::Pass, {});
  if (finding.property == Property::Dominance)
    return patternOrDriver(follow(op, leadsForDominance(op)));

  std::optional<StepRef> maker = follow(op, {{Relative::Itself, Change::Made}});
  if (const auto *dangling =
          std::get_if<DanglingReference>(&finding.violation)) {
    if (!maker)
      maker = follow(op, {{Relative::Itself, Change::Carried}});
    if (!maker && dangling->kind == DanglingReference::NullType)
      return likely(Culprit::Pattern, {}, Ground::BuiltByConverter);
    return patternOrDriver(maker);
  }
  if (!maker && op.isUnreachable)
    return likely(Culprit::Driver, {}, Ground::UnreachableBlock);
  if (!isInvalid)
    return patternOrDriver(maker);

  std::optional<StepRef> step = follow(op, leadsForInvalid(op));
  if (!step)
    return proven(Culprit::Pass, {});
  // The driver's pattern changes a signature, and the pass has to see to what
  // goes with that.
  if (step->comesWithDriver)
    return proven(Culprit::Pass, step, Ground::SignatureNotFollowed);
  return likely(Culprit::Pattern, step);
}

Opinion judge(const Finding &, const UndoScene &scene) {
  if (scene.unannouncedStep)
    return proven(Culprit::Pattern, scene.unannouncedStep);
  return likely(scene.sawEveryChange ? Culprit::Driver : Culprit::Unknown,
                scene.failedStep);
}

/// For a death while the driver's own code was running.
Opinion judgeDriverDeath(bool isHang, const DeathScene &scene) {
  // More than any lowering needs, and far less than a loop reaches.
  constexpr unsigned endlessDepth = 200, endlessCalls = 10'000;
  const StepRef &running = scene.running;
  if (scene.depth > endlessDepth || scene.calls > endlessCalls)
    return proven(Culprit::Pattern, running, Ground::EndlessRewriting);
  // Where the clock stopped a loop says little.
  if (isHang && scene.isFolding)
    return likely(Culprit::Driver, StepRef{{}, running.root},
                  scene.foldedOpUsesItself ? Ground::FoldsToItself
                                           : Ground::EndlessFolding);
  if (isHang)
    return likely(Culprit::Driver, running,
                  scene.inputHasCastCycle ? Ground::CastUsesItself
                                          : Ground::Plain);
  if (scene.callee == Callee::Converter)
    return likely(Culprit::Pattern, running, Ground::InConverter);
  if (scene.callee == Callee::Target)
    return likely(scene.depth ? Culprit::Pattern : Culprit::Pass, running,
                  Ground::InTarget);
  if (scene.callee == Callee::Folder)
    return likely(Culprit::Pattern, running, Ground::InFolder);
  if (scene.phase == Phase::RewriterCall && !running.comesWithDriver)
    return likely(Culprit::Pattern, running, Ground::InRewriterCall);
  return likely(Culprit::Driver, running);
}

/// Where the clock stopped the loop says nothing.
Opinion judgeCycle(llvm::ArrayRef<StepRef> cycle, const DeathScene &scene) {
  const StepRef &first = cycle.front();
  if (cycle.size() == 1 && first.isFold && scene.foldedOpUsesItself)
    return proven(Culprit::Driver, StepRef{{}, first.root},
                  Ground::FoldsToItself);
  return proven(Culprit::Pattern, first, Ground::EndlessRewriting);
}

Opinion judge(const Finding &finding, const Origin &origin) {
  if (origin.kind == Origin::LoggedStep)
    return likely(Culprit::Pattern, origin.step, Ground::SeenFromOutside);
  if (origin.kind == Origin::PassOrFolder)
    return likely(Culprit::Unknown, {}, Ground::NeedsNoPattern);
  if (origin.kind == Origin::Unknown)
    return likely(Culprit::Unknown, {},
                  origin.step.pattern.empty() ? Ground::Plain
                                              : Ground::SeveralSuspects);
  if (origin.onlyAppliesAnalysis)
    return proven(Culprit::Pass, origin.step, Ground::AppliedAnalysis);
  if (const auto *wrong = std::get_if<WrongResult>(&finding.violation);
      wrong &&
      (origin.step.promise == Promise::Values ||
       (origin.step.promise == Promise::NoRace && wrong->witness.hasRace)))
    return proven(Culprit::Input, origin.step, Ground::BrokenPromise);
  if (origin.kind == Origin::Step)
    return proven(origin.step.comesWithDriver &&
                          finding.property == Property::SameResult
                      ? Culprit::Pass
                      : Culprit::Pattern,
                  origin.step);
  // Each step was right while casts stood in for the type converter's ops.
  if (origin.kind == Origin::Conversion)
    return likely(Culprit::Pattern, {}, Ground::BuiltByConverter);
  return proven(origin.kind == Origin::Driver ? Culprit::Driver : Culprit::Pass,
                {});
}

Opinion judge(const Finding &finding, const DeathScene &scene) {
  const Evidence &evidence = finding.evidence;
  const StepRef &running = scene.running;
  bool isHang = finding.property == Property::Hang;
  if (finding.property == Property::Contract)
    return proven(Culprit::Pattern, running);
  const auto *death = std::get_if<Death>(&finding.violation);
  // The pattern has said what it cannot take, and then given up.
  if (death && death->isDeliberate && !death->lastError.empty() &&
      scene.phase != Phase::Driver && scene.phase != Phase::Verifier &&
      !scene.isInjected)
    return proven(Culprit::Input, running, Ground::Refusal);
  if (scene.phase == Phase::Conversion || evidence.pass.empty())
    return likely(Culprit::Unknown, running);
  // Endless rewriting may use up the memory before the time.
  if (!evidence.cycle.empty() &&
      (isHang || (death && death->cause == Death::OutOfMemory)))
    return judgeCycle(evidence.cycle, scene);
  if (scene.wasHandedNull && !isHang)
    return evidence.earlierBreach && evidence.earlierBreach->endangersDriver()
               ? proven(Culprit::Pattern, evidence.earlierBreach->step,
                        Ground::EarlierBreach)
               : proven(Culprit::Pass, StepRef{{}, running.root},
                        Ground::NullFromPass);
  if (scene.phase == Phase::Folder && !(isHang && scene.isFolding) &&
      !(evidence.earlierBreach && evidence.earlierBreach->endangersDriver()))
    return likely(Culprit::Pattern, running);
  if (scene.phase == Phase::Pattern && scene.callee != Callee::Driver &&
      !running.comesWithDriver && !scene.isInjected)
    return {{Culprit::Pattern, running}, !scene.ranDriver};
  if (scene.phase == Phase::Verifier && !running.pattern.empty())
    return proven(Culprit::Pattern, running, Ground::VerifierOnNewOp);
  if (evidence.earlierBreach)
    return proven(Culprit::Pattern, evidence.earlierBreach->step,
                  Ground::EarlierBreach);
  if (scene.phase == Phase::Verifier)
    return likely(evidence.rollback ? Culprit::Unknown : Culprit::Pass, running,
                  Ground::VerifierOnOutput);
  if (scene.phase == Phase::Pass)
    return scene.transform ? proven(Culprit::Pattern, scene.transform)
                           : proven(Culprit::Pass, running);
  return judgeDriverDeath(isHang, scene);
}

Opinion judge(const Finding &finding, const LoggedActions &log) {
  bool isDeath = finding.property != Property::Valid;
  if (log.step)
    return likely(Culprit::Pattern, log.step);
  // What a pattern did wrong may show only later, in the driver or the pass.
  if (log.anyPatternRan)
    return likely(Culprit::Unknown, {},
                  isDeath ? Ground::AfterPatterns : Ground::Plain);
  if (isDeath && log.isInConversion)
    return likely(Culprit::Driver);
  if (finding.evidence.pass.empty() || (!isDeath && log.anyConversionRan))
    return {};
  return likely(Culprit::Pass);
}

Opinion judge(const Finding &finding, std::monostate) {
  const auto *output = std::get_if<OutputVaries>(&finding.violation);
  return likely(Culprit::Unknown, {},
                output && output->onlyInCasts ? Ground::OnlyCastsVary
                                              : Ground::Plain);
}

Opinion judgeOneRun(const Finding &finding) {
  const Evidence &evidence = finding.evidence;
  if (const auto *contract = std::get_if<ContractBreach>(&finding.violation))
    return proven(Culprit::Pattern, contract->step);
  if (concernsListener(finding.property))
    return proven(Culprit::Driver, {});
  if (const auto *lost = std::get_if<LostInPrint>(&finding.violation))
    return proven(lost->isInInput ? Culprit::Unknown : Culprit::Pass, {});

  Opinion opinion = std::visit(
      [&](const auto &scene) { return judge(finding, scene); }, evidence.scene);
  if (evidence.keepsRules && finding.property != Property::Contract)
    return proven(Culprit::Driver, opinion.step);
  // After such a breach the IR cannot be right. A scene that says more wins.
  bool hasOwnCause = std::holds_alternative<DeathScene>(evidence.scene) ||
                     (finding.property == Property::Rollback &&
                      opinion.culprit != Culprit::Unknown);
  if (evidence.earlierBreach && evidence.earlierBreach->damagesIR() &&
      !hasOwnCause)
    return proven(Culprit::Pattern, evidence.earlierBreach->step,
                  Ground::EarlierBreach);
  return opinion;
}

} // namespace

Severity severityOf(const Finding &finding) {
  // The affine passes, among others, assume that arguments do not overlap.
  if (const auto *wrong = std::get_if<WrongResult>(&finding.violation))
    return wrong->witness.stimulus.overlaps ? Severity::Warning
                                            : Severity::Error;
  const auto *contract = std::get_if<ContractBreach>(&finding.violation);
  return !contract || contract->endangersDriver() ||
                 contract->is<SuccessWithoutChange, NoConvergence>()
             ? Severity::Error
             : Severity::Warning;
}

Blame blame(const Finding &finding, OtherDriver other) {
  Opinion opinion = judgeOneRun(finding);
  if (opinion.isProven || opinion.culprit == Culprit::Pass ||
      finding.property == Property::DriversAgree)
    return opinion;
  // An output may stay the same by chance. Only casts are a driver's choice.
  const auto *output = std::get_if<OutputVaries>(&finding.violation);
  bool mayBeChance = output && !output->onlyInCasts;
  // What goes wrong on both drivers is not theirs.
  const Evidence &evidence = finding.evidence;
  // The greedy and the walk driver are the same under both, though.
  if (const auto *scene = std::get_if<DeathScene>(&evidence.scene);
      scene && scene->phase == Phase::Driver && !evidence.rollback)
    return opinion;
  if (other == OtherDriver::SameFault && opinion.culprit != Culprit::Pattern)
    opinion.culprit = evidence.rollback || evidence.pass.empty()
                          ? Culprit::Pattern
                          : Culprit::Pass;
  else if (other == OtherDriver::WentWell && !mayBeChance)
    opinion.culprit = Culprit::Driver;
  return opinion;
}

} // namespace plumb
