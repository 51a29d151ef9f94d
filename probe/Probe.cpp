#include "probe/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "probe/PassWatch.h"
#include "probe/hooks/Canary.h"
#include "probe/memory/PoisonedHeap.h"
#include "properties/contract/Arguments.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

Probe::Probe(PassManager &passes, ProbeOptions options, Activity &activity)
    : context(passes.getContext()), state(std::move(options), activity),
      erasures(state) {
  if (state.options.followsSteps && !state.options.bare && state.options.checks)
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
  if (tag == "GreedyPatternRewriteIteration")
    return runRound(body);
  // The canary cannot try the calls that MLIR's own passes make.
  if (tag == "apply-conversion" && state.conversions == 0)
    state.ledger.skip(conversionProperties, Skip::SilentConversionHook);
  if (tag != PassExecutionAction::tag)
    return body();
  // On damaged IR, a pass would only fail in its turn.
  if (state.ledger.foundDamage())
    state.ledger.skip(conversionProperties, Skip::EarlierFinding);
  else if (!state.byproducts.verifierError &&
           state.activity.steps <= state.options.lastStep &&
           !(cut() && cut()->isMade))
    body();
}

void Probe::runRound(function_ref<void()> body) {
  RewriteWatch *rewriting = innermostRewriting();
  if (!rewriting)
    return body();
  rewriting->beginRound();
  body();
  rewriting->endRound();
}

void Probe::runPattern(function_ref<void()> body,
                       const tracing::Action &action) {
  Operation *op = cast<Operation *>(action.getContextIRUnits().front());
  const Pattern *pattern =
      application ? std::exchange(application->next, nullptr) : nullptr;
  // The action keeps its pattern private, but prints the name.
  SmallString<128> description;
  if (!pattern) {
    llvm::raw_svector_ostream stream(description);
    action.print(stream);
  }
  Site site(op,
            nameOfPattern(pattern ? pattern->getDebugName()
                                  : description.str().split("pattern: ").second,
                          op->getName()));
  if (RewriteWatch *rewriting = innermostRewriting())
    site.hasNullOperand |= rewriting->hadNulls();
  else if (state.attempt && state.attempt->location != site.location)
    state.byproducts.nestedVisits.insert(
        {Location(state.attempt->location), op->getLoc()});
  {
    llvm::SaveAndRestore<const Site *> nested(state.attempt, &site);
    llvm::SaveAndRestore depth(state.activity.depth, state.activity.depth + 1);
    state.publishInnermost();
    (void)runAs(Extent::Step, [&] {
      runAttempt(body, site.pattern, op, pattern);
      return success();
    });
  }
  state.publishInnermost();
}

/// `pattern` is null unless it comes through PatternApplicator.
void Probe::runAttempt(function_ref<void()> body, StringRef name, Operation *op,
                       const Pattern *pattern) {
  Phase &phase = state.activity.phase;
  // A pass or a pattern may run patterns of its own, with no driver of MLIR's.
  bool isDrivers = phase == Phase::Driver || phase == Phase::Conversion;
  bool isConversions =
      isDrivers && !conversions.empty() && !innermostRewriting();
  auto attempt = [&] {
    if (StepWatch *steps = innermostSteps(); steps && isDrivers && pattern)
      return steps->runPattern(*application, *pattern, op, body);
    if (!state.options.patternsUseRewriter) {
      poisonStack();
      if (state.options.checks && !isConversions)
        state.ledger.skip(Property::Contract,
                          !workingHooks().rewriting ? Skip::SilentRewriteHook
                          : state.options.bare      ? Skip::NoListener
                                                    : Skip::OwnDriver);
    }
    llvm::SaveAndRestore running(phase, isConversions ? phase : Phase::Pattern);
    body();
  };
  isConversions ? conversions.back()->runAttempt(attempt, name, op) : attempt();
}

LogicalResult Probe::runApplicator(PatternRewriter &rewriter,
                                   const Callbacks &callbacks,
                                   Applicator applicator) {
  Application current{rewriter};
  llvm::SaveAndRestore nested(application, &current);
  auto returned = [&](bool matched) {
    StepWatch *watch = std::exchange(current.watch, nullptr);
    return watch ? watch->endPattern(matched, rewriter) : matched;
  };
  auto canApply = [&](const Pattern &pattern) {
    bool may = !callbacks.canApply || callbacks.canApply(pattern);
    current.next = may ? &pattern : nullptr;
    return may;
  };
  auto onFailure = [&](const Pattern &pattern) {
    returned(/*matched=*/false);
    if (callbacks.onFailure)
      callbacks.onFailure(pattern);
  };
  auto onSuccess = [&](const Pattern &pattern) {
    current.applied =
        returned(/*matched=*/true) &&
        (!callbacks.onSuccess || succeeded(callbacks.onSuccess(pattern)));
    return success(current.applied);
  };
  current.decline = onFailure;
  return applicator({canApply, onFailure, onSuccess});
}

LogicalResult Probe::runConversion(DriverCall call, ConversionConfig config,
                                   Driver driver) {
  Activity &activity = state.activity;
  call.pass = state.pass;
  activity.rollback = config.allowPatternRollback;
  ++activity.conversions.all;
  activity.conversions.withRollback += config.allowPatternRollback;
  activity.conversions.withPdl +=
      state.options.followsSteps && call.patterns.getPDLByteCode();
  llvm::SaveAndRestore nested(state.conversions, state.conversions + 1);
  // Without word of what is destroyed, the checkers would read freed memory.
  if (call.ops.empty() || !workingHooks().lifetimes) {
    llvm::SaveAndRestore phase(activity.phase, Phase::Conversion);
    state.ledger.noteMissedPatterns();
    return runAs(Extent::Driver, [&] { return driver(config); });
  }
  return runAs(Extent::Driver, [&] {
    ConversionWatch conversion(state, call, config);
    conversions.push_back(&conversion);
    LogicalResult result = conversion.runDriver(driver);
    conversions.pop_back();
    return conversion.finish(result);
  });
}

LogicalResult Probe::runRewriting(DriverCall call,
                                  RewriterBase::Listener *listener,
                                  Rewriting driver) {
  const ProbeOptions &options = state.options;
  call.pass = state.pass;
  auto run = [&](RewriterBase::Listener *used) {
    auto rewrite = [&](RewriterBase::Listener *outermost) {
      return runAs(Extent::Driver, [&] {
        return driver(outermost, options.extendsIterations);
      });
    };
    return call.kind == DriverCall::Kind::Greedy
               ? erasures.runGreedy(call.ops.front(), used, rewrite)
               : rewrite(used);
  };
  if (!options.followsSteps || options.bare || !workingHooks().rewriting ||
      !workingHooks().lifetimes) {
    llvm::SaveAndRestore phase(state.activity.phase, Phase::Pass);
    return run(listener);
  }
  RewriteWatch rewriting(state, call, listener);
  llvm::SaveAndRestore phase(state.activity.phase, Phase::Driver);
  rewritings.push_back(&rewriting);
  LogicalResult result = run(rewriting.listener());
  rewritings.pop_back();
  rewriting.finish(result);
  state.publishInnermost();
  return result;
}

void Probe::willSimplifyRegions() {
  if (RewriteWatch *rewriting = innermostRewriting())
    rewriting->endRound();
}

void Probe::publishTransform() {
  StepRef running = transforms.empty() ? StepRef() : transforms.back();
  Activity &activity = state.activity;
  activity.transform.assign(running.pattern);
  activity.scriptFile.assign(running.root.position.file);
  activity.scriptLine = running.root.position.line;
  activity.scriptColumn = running.root.position.column;
}

void Probe::transformBegins(Operation *op) {
  Step step{.pattern = op->getName().getStringRef(),
            .op = op->getName(),
            .location = op->getLoc(),
            .comesWithDriver = false,
            .isInMlir = isInMlir(op->getName().getAsOpaquePointer()),
            .promise = promiseOf(op)};
  transforms.push_back(step.ref());
  publishTransform();
  state.tell(&PatternObserver::transformBegins, step);
}

void Probe::transformEnds() {
  transforms.pop_back();
  publishTransform();
  state.tell(&PatternObserver::transformEnds);
}

LogicalResult Probe::runFolder(const Step &step, Operation *op,
                               const SmallVectorImpl<OpFoldResult> &results,
                               function_ref<LogicalResult()> fold) {
  if (step.number > state.options.lastStep)
    return failure();
  llvm::SaveAndRestore phase(state.activity.phase, Phase::Folder);
  llvm::SaveAndRestore innermost(folding, op);
  size_t before = results.size();
  if (failed(runAs(Extent::Step, fold)))
    return failure();
  if (state.options.checks)
    if (std::optional<Breach> found =
            findBadFoldResult(op, ArrayRef(results).drop_front(before)))
      state.ledger.recordBreach(
          {{step.ref(), std::move(*found), /*isInConversion=*/false}},
          /*isTolerated=*/false);
  return success();
}

LogicalResult Probe::runFold(Operation *op,
                             const SmallVectorImpl<OpFoldResult> &results,
                             function_ref<LogicalResult()> fold) {
  // To fold a constant is only to read it, and every matcher does that.
  if (!state.options.followsSteps || op == folding ||
      op->hasTrait<OpTrait::ConstantLike>())
    return fold();
  Activity &activity = state.activity;
  RewriteWatch *rewriting = innermostRewriting();
  bool isStep = activity.phase == Phase::Driver && innermostSteps();
  Step step{nameOfFolder(op->getName()),
            op->getName(),
            op->getLoc(),
            /*comesWithDriver=*/false,
            /*isFold=*/true,
            isStep ? ++activity.steps : 0,
            /*code=*/nullptr,
            isInMlir(op->getName().getAsOpaquePointer())};
  Site site(op, step.pattern);
  site.hasNullOperand |= rewriting && rewriting->hadNulls();
  auto folder = [&] {
    LogicalResult result = runFolder(step, op, results, fold);
    if (succeeded(result) && isStep && rewriting)
      rewriting->noteFold(!results.empty());
    return result;
  };
  // Only a conversion folds one op again and again.
  site.mayFoldForEver = isStep && !rewriting && !state.attempt;
  LogicalResult result = success();
  {
    llvm::SaveAndRestore<const Site *> nested(state.attempt, &site);
    state.publishInnermost();
    if (site.mayFoldForEver)
      activity.foldedOpUsesItself = llvm::is_contained(op->getUsers(), op);
    result = isStep ? innermostSteps()->runFold(step, op, folder) : folder();
  }
  // After a success the driver is still busy with what the folder gave.
  if (!isStep || failed(result))
    state.publishInnermost();
  else
    activity.isFolding = true;
  return result;
}

void Probe::runErasure(RewriterBase &rewriter, OpOrBlock unit,
                       function_ref<void()> erase) {
  if (auto *op = dyn_cast<Operation *>(unit); op && innermostRewriting())
    innermostRewriting()->willErase(op);
  erasures.runErasure(rewriter, unit, erase);
}

Phase Probe::phaseInConversion() const {
  const auto *first =
      llvm::find_if(rewritings, std::mem_fn(&RewriteWatch::isInnermost));
  return first == rewritings.end() ? state.activity.phase
                                   : (*first)->phaseOutside();
}

void Probe::joined(OpOrBlock unit) {
  for (RewriteWatch *rewriting : rewritings)
    rewriting->joined(unit);
  state.tell(&PatternObserver::joined, unit);
  if (conversions.empty())
    return;
  llvm::SaveAndRestore phase(state.activity.phase, phaseInConversion());
  conversions.back()->joined(unit);
}

void Probe::willDestroy(OpOrBlock unit) {
  for (ConversionWatch *conversion : conversions) {
    llvm::SaveAndRestore phase(state.activity.phase, phaseInConversion());
    conversion->willDestroy(unit);
  }
  for (RewriteWatch *rewriting : rewritings)
    rewriting->willDestroy(unit);
  state.tell(&PatternObserver::willDestroy, unit);
  erasures.willDestroy(unit);
  state.references.willDestroy(unit);
}

void Probe::willBuild(const OpBuilder::Listener &listener) {
  if (state.activity.phase == Phase::Pattern &&
      &listener != rewritersListener())
    state.ledger.noteListener(&listener);
}

const OpBuilder::Listener *Probe::rewritersListener() const {
  if (!innermostRewriting() && followsPatterns())
    return conversions.back()->patternWatch()->listener();
  return application ? application->rewriter.getListener() : nullptr;
}

} // namespace plumb
