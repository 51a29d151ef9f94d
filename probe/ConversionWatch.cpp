#include "probe/ConversionWatch.h"

#include "compat/Diagnostics.h"
#include "probe/hooks/Canary.h"
#include "properties/ir/Dominance.h"
#include "properties/ir/Rollback.h"
#include "properties/ir/ThroughCasts.h"
#include "properties/listener/EraseOrder.h"
#include "properties/listener/Listener.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

ConversionWatch::ConversionWatch(ProbeState &state, const DriverCall &call,
                                 const ConversionConfig &config)
    : state(state), options(state.options), ledger(state.ledger), call(call),
      config(config), isAnalysis(call.kind == DriverCall::Kind::Analysis),
      number(++state.shadows), depth(state.activity.depth),
      scope(options.checks ? findScope(call.ops) : nullptr),
      home(scope ? scope->getBlock() : nullptr),
      errors(call.ops.front()->getContext(), [this](Diagnostic &diagnostic) {
        failedToLegalize = compat::illegalOpIn(diagnostic.str()).has_value();
        return failure();
      }) {
  if (options.checks)
    prepareChecks();
  if (options.followsSteps && !whyUnfollowed())
    prepareToFollow();
  else
    ledger.noteMissedPatterns();
  if (start && recorder)
    undo.emplace(scope, *recorder, shadow ? &*shadow : nullptr);
}

std::optional<Skip> ConversionWatch::whyUnfollowed() const {
  if (options.bare)
    return Skip::NoListener;
  if (!workingHooks().rewriter)
    return Skip::SilentRewriterHook;
  if (!workingHooks().rewriting)
    return Skip::SilentRewriteHook;
  return std::nullopt;
}

void ConversionWatch::prepareChecks() {
  wasInvalid = state.references.check(scope).isViolated() ||
               (options.verifies && checkDominance(scope).isViolated());
  state.activity.inputHasCastCycle =
      !wasInvalid && !options.patternsUseRewriter && hasCastCycle(scope);
  if (!wasInvalid && (config.allowPatternRollback || isAnalysis))
    start.emplace(scope);
  // An analysis changes nothing of the caller's.
  if (isAnalysis)
    return;
  if (!wasInvalid)
    legality.emplace(call.ops, *call.target,
                     call.kind == DriverCall::Kind::Full);
  if (!options.bare)
    config.listener = &recorder.emplace(wasInvalid ? call.ops : ArrayRef(scope),
                                        config.listener);
}

void ConversionWatch::prepareToFollow() {
  patterns.emplace(state, call,
                   std::bind_front(&ConversionWatch::injectsFailure, this));
  if (options.checks) {
    shadow.emplace(scope, state.watchedIn(number), /*isConversion=*/true,
                   state.trackRecords());
    patterns->checker =
        &contract.emplace(*shadow, state.activity.phase, captureCallStack,
                          std::bind_front(&Ledger::recordBreach, &ledger));
  }
}

bool ConversionWatch::injectsFailure(const Attempt &attempt) {
  if (options.failAt == 0 || !undo || state.conversions != 1 ||
      attempt.step.pattern != options.failPattern ||
      --state.options.failAt != 0)
    return false;
  state.activity.injection = Injection::Undoing;
  return true;
}

LogicalResult ConversionWatch::runDriver(HookTarget::Driver driver) {
  state.tell(&PatternObserver::driverBegins, call);
  llvm::SaveAndRestore phase(state.activity.phase,
                             patterns ? Phase::Driver : Phase::Conversion);
  LogicalResult result = driver(config);
  state.publishInnermost();
  return result;
}

UndoScene ConversionWatch::undoScene(std::optional<StepRef> failedStep) const {
  if (!contract)
    return {std::move(failedStep)};
  return {std::move(failedStep), contract->lastUnannounced(),
          !isAnalysis && shadow->untraced().empty() && !shadow->lostTrack()};
}

void ConversionWatch::runAttempt(function_ref<void()> attempt,
                                 StringRef pattern, Operation *op) {

  Activity &activity = state.activity;
  if (!undo || leftResidue || activity.injection == Injection::Over) {
    attempt();
  } else {
    Step step{pattern, op->getName(), op->getLoc(), false};
    Verdict verdict = undo->runAttempt(attempt, pattern, op);
    if (verdict.skip)
      ledger.skip(Property::Rollback, *verdict.skip);
    // What is left behind would spoil the next comparisons.
    if (verdict.isViolated() && !std::exchange(leftResidue, true))
      ledger.record(Property::Rollback, std::move(verdict),
                    undoScene(step.ref()));
  }
  if (activity.depth != depth + 1)
    return;
  if (Operation *around = home ? home->getParentOp() : scope;
      legality && around)
    legality->collectCreated(around);
  if (activity.injection == Injection::Undoing)
    activity.injection = Injection::Over;
}

void ConversionWatch::joined(OpOrBlock unit) {
  if (shadow)
    shadow->joined(unit);
  auto *op = dyn_cast<Operation *>(unit);
  if (!op)
    return;
  if (home && op->getBlock() == home)
    neighbours.insert(op);
  if (!isa<UnrealizedConversionCastOp>(op)) {
    if (legality && state.activity.depth != depth)
      legality->noteCreated(op);
    if (contract && state.activity.phase == Phase::Pattern)
      ledger.changeLog().noteBuilt(op);
  } else if (patterns && op->getParentOp()) {
    state.tell(&PatternObserver::castBuilt, op);
    if (contract)
      contract->castBuilt(op);
  }
}

void ConversionWatch::willDestroy(OpOrBlock unit) {
  if (contract)
    contract->willDestroy(unit);
  if (recorder)
    recorder->willDestroy(unit, state.activity.depth != depth);
  if (unit == OpOrBlock(home)) {
    home = nullptr;
    neighbours.clear();
  }
  auto *op = dyn_cast<Operation *>(unit);
  if (!op)
    return;
  if (scope == op)
    scope = nullptr;
  neighbours.remove(op);
  if (legality)
    legality->willDestroy(op);
  if (patterns)
    patterns->willDestroy(op);
}

LogicalResult ConversionWatch::finish(LogicalResult result) {
  if (options.checks) {
    // Nothing then tells whether the driver has undone it all.
    bool isUnclear = failed(result) && !workingHooks().errorTexts;
    failedToLegalize |= isUnclear;
    std::optional<Skip> gap = auditShadow();
    if (isUnclear)
      gap = Skip::UnknownErrorText;
    if (!options.patternsUseRewriter)
      checkContract(gap);
    checkUses();
    checkRollback(result, gap);
    if (succeeded(result) && !isAnalysis)
      checkLegality();
    if (!isAnalysis)
      checkTrace();
  }
  bool isReadable = !wasInvalid && !ledger.foundDanglingUse();
  state.tell(&PatternObserver::driverEnds, call, isReadable ? scope : nullptr);
  return ledger.foundDanglingUse() ? failure() : result;
}

SmallVector<Operation *> ConversionWatch::findOutput() const {
  if (scope)
    return {scope};
  return llvm::filter_to_vector(
      neighbours, [&](Operation *op) { return op->getBlock() == home; });
}

std::optional<Skip> ConversionWatch::whyNoOutput() const {
  if (wasInvalid)
    return Skip::InvalidBefore;
  // The checkers take what lies under an op for all that it can use.
  bool isClosed = llvm::all_of(findOutput(), [&](Operation *op) {
    return op == scope || op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
           (op->getNumRegions() == 0 && op->getNumOperands() == 0);
  });
  return isClosed ? std::nullopt : std::optional(Skip::RootReplaced);
}

OpVerdict
ConversionWatch::checkOutput(function_ref<OpVerdict(Operation *)> check) const {
  OpVerdict verdict;
  for (Operation *op : findOutput())
    verdict += check(op);
  return verdict;
}

std::optional<Skip> ConversionWatch::auditShadow() {
  if (!shadow || isAnalysis)
    return std::nullopt;
  // After a rollback of it all, `rollback` compares the whole IR.
  if (!failedToLegalize || !config.allowPatternRollback)
    shadow->audit();
  return state.noteUntraced(number, *shadow);
}

void ConversionWatch::checkContract(std::optional<Skip> gap) {
  if (!contract)
    return ledger.skip(Property::Contract, *whyUnfollowed());
  if (isAnalysis)
    gap = Skip::Analysis;
  for (Operation *op : findOutput()) {
    if (failedToLegalize || isAnalysis)
      break;
    std::optional<SpottedBreach> found = contract->checkErasures(op);
    // A test may expect the error that this leads to.
    if (found && (options.expectsErrors || !options.verifies))
      gap = options.verifies ? Skip::ExpectsErrors : Skip::VerifierOff;
    else if (found)
      ledger.recordBreach(std::move(*found), /*isTolerated=*/false);
  }
  ledger.record(Property::Contract, {{}, gap});
}

void ConversionWatch::checkUses() {
  if (std::optional<Skip> gap = whyNoOutput())
    return ledger.skip(Property::Dominance, *gap);
  ledger.recordAboutIR(Property::DanglingUse, checkOutput([&](Operation *op) {
                         return state.references.check(op);
                       }),
                       /*isAfterPass=*/false);
  if (ledger.foundDanglingUse())
    return ledger.skip(Property::Dominance, Skip::EarlierFinding);
  if (!options.verifies)
    return ledger.skip(Property::Dominance, Skip::VerifierOff);
  OpVerdict verdict = checkOutput(checkDominance);
  if (verdict.isViolated() && options.expectsErrors)
    verdict = OpVerdict::skipped(Skip::ExpectsErrors);
  ledger.recordAboutIR(Property::Dominance, std::move(verdict),
                       /*isAfterPass=*/false);
}

void ConversionWatch::checkLegality() {
  if (std::optional<Skip> gap = whyNoOutput())
    return ledger.skip(Property::Legal, *gap);
  if (leftResidue || ledger.foundDanglingUse())
    return ledger.skip(Property::Legal, Skip::EarlierFinding);
  ledger.recordAboutIR(Property::Legal, checkOutput([&](Operation *op) {
                         return legality->check(op);
                       }),
                       /*isAfterPass=*/false);
}

void ConversionWatch::checkRollback(LogicalResult result,
                                    std::optional<Skip> gap) {
  if ((!config.allowPatternRollback && !isAnalysis) || leftResidue)
    return;
  if (gap == Skip::UnknownErrorText)
    return ledger.skip(Property::Rollback, *gap);
  bool isUndone = isAnalysis || (failed(result) && failedToLegalize);
  if (!start || (isUndone && !scope))
    return ledger.skip(Property::Rollback,
                       start ? Skip::RootReplaced : Skip::InvalidBefore);
  Verdict verdict;
  if (isUndone)
    verdict = checkNothingChanged(*start, Snapshot(scope),
                                  isAnalysis ? NotUndone::Analysis
                                             : NotUndone::FailedConversion);
  verdict.skip = recorder || isAnalysis ? gap : Skip::NoListener;
  ledger.record(Property::Rollback, std::move(verdict), undoScene({}));
}

void ConversionWatch::checkTrace() {
  if (!recorder)
    return ledger.skip({Property::EraseOrder, Property::Listener},
                       Skip::NoListener);
  std::optional<Skip> gap = whyNoOutput();
  if (!gap && ledger.foundDamage())
    gap = Skip::EarlierFinding;
  if (!gap)
    recorder->finish(findOutput());
  // Steps that are followed count themselves.
  for (StringRef name : recorder->appliedPatterns())
    if (!patterns)
      ++state.byproducts.patterns[name.empty() ? "(unnamed)" : name.str()];

  const Trace &trace = recorder->trace();
  Verdict listener = checkNothingFollowsErasure(trace);
  if (options.patternsUseRewriter)
    listener += checkChangesAreAnnounced(trace);
  listener.skip = gap;
  ledger.record(Property::Listener, std::move(listener));

  Verdict erasures = checkErasuresAreAnnounced(trace),
          order = checkErasuresAreOrdered(trace);
  if (options.onEngine || !config.allowPatternRollback)
    erasures += std::move(order);
  else
    state.byproducts.unpromised += order.violations.size();
  ledger.record(Property::EraseOrder, std::move(erasures));
}

} // namespace plumb
