#include "probe/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "probe/PassWatch.h"
#include "probe/hooks/Canary.h"
#include "probe/memory/PoisonedHeap.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

Probe::Probe(PassManager &passes, ProbeOptions options, Activity &activity)
    : context(passes.getContext()), state(std::move(options), activity),
      erasures(state) {
  if (state.options.proxies && !state.options.bare && state.options.checks)
    state.options.observers.push_back(&state.ledger.changeLog());
  if (!workingHooks().conversions)
    state.ledger.skip(conversionProperties, Skip::SilentConversionHook);
  if (!workingHooks().lifetimes) {
    state.ledger.skip(conversionProperties, Skip::SilentDestructionHook);
    state.ledger.skip(Property::DanglingUse, Skip::SilentDestructionHook);
  }
  // The verifier must not run before the check for dangling uses.
  passes.enableVerifier(false);
  passes.addInstrumentation(std::make_unique<PassWatch>(state));
  context->registerActionHandler(
      [this](function_ref<void()> body, const tracing::Action &action) {
        runAction(body, action);
      });
}

Probe::~Probe() { context->registerActionHandler(nullptr); }

void Probe::runAction(function_ref<void()> body,
                      const tracing::Action &action) {
  StringRef tag = action.getTag();
  if (tag == ApplyPatternAction::tag)
    return runPattern(body, action);
  // The canary cannot try the calls that MLIR's own passes make.
  if (tag == "apply-conversion" && state.conversions == 0)
    state.ledger.skip(conversionProperties, Skip::SilentConversionHook);
  if (tag != PassExecutionAction::tag)
    return body();
  // On damaged IR, a pass would only fail in its turn.
  if (state.ledger.foundDamage())
    state.ledger.skip(conversionProperties, Skip::EarlierFinding);
  else if (!state.sightings.verifierError)
    body();
}

void Probe::runPattern(function_ref<void()> body,
                       const tracing::Action &action) {
  // The action keeps its pattern private, but prints the name.
  SmallString<128> description;
  llvm::raw_svector_ostream stream(description);
  action.print(stream);
  Operation *op = cast<Operation *>(action.getContextIRUnits().front());
  Site site(op, description.str().split("pattern: ").second);
  if (state.attempt && state.attempt->location != site.location)
    state.sightings.nestedVisits.insert(
        {Location(state.attempt->location), op->getLoc()});
  {
    llvm::SaveAndRestore<const Site *> nested(state.attempt, &site);
    llvm::SaveAndRestore depth(state.activity.depth, state.activity.depth + 1);
    state.publishInnermost();
    if (!state.options.patternsUseRewriter && !followsPatterns())
      poisonStack();
    // A pattern may run others that are no part of the conversion.
    if (conversions.empty() || erasures.isInnermost() ||
        state.activity.phase == Phase::Pattern)
      body();
    else
      conversions.back()->runAttempt(body, site.pattern, op);
  }
  state.publishInnermost();
}

LogicalResult Probe::runConversion(const ConversionCall &call,
                                   ConversionConfig config, Driver driver) {
  Activity &activity = state.activity;
  activity.rollback = config.allowPatternRollback;
  ++activity.conversions.all;
  activity.conversions.withRollback += config.allowPatternRollback;
  llvm::SaveAndRestore nested(state.conversions, state.conversions + 1);
  // Without word of what is destroyed, the checkers would read freed memory.
  if (call.ops.empty() || !workingHooks().lifetimes) {
    llvm::SaveAndRestore phase(activity.phase, Phase::Conversion);
    state.ledger.noteMissedPatterns();
    return driver(call.patterns, config);
  }
  ConversionWatch conversion(state, call, config);
  conversions.push_back(&conversion);
  LogicalResult result = conversion.runDriver(driver);
  conversions.pop_back();
  return conversion.finish(result);
}

LogicalResult Probe::runFold(Operation *op,
                             function_ref<LogicalResult()> fold) {
  Activity &activity = state.activity;
  if (!followsPatterns() || activity.phase != Phase::Driver)
    return fold();
  if (!state.attempt) {
    state.publish(Site(op));
    activity.isFolding = true;
    activity.foldedOpUsesItself = llvm::is_contained(op->getUsers(), op);
  }
  LogicalResult result = fold();
  // After a success the driver is still busy with this op.
  if (succeeded(result))
    conversions.back()->folded(op);
  else
    state.publishInnermost();
  return result;
}

void Probe::joined(OpOrBlock unit) {
  if (!conversions.empty())
    conversions.back()->joined(unit);
}

void Probe::willDestroy(OpOrBlock unit) {
  for (ConversionWatch *conversion : conversions)
    conversion->willDestroy(unit);
  for (PatternObserver *observer : state.options.observers)
    observer->willDestroy(unit);
  erasures.willDestroy(unit);
  state.references.willDestroy(unit);
}

} // namespace plumb
