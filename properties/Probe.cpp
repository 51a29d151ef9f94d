#include "properties/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "properties/Dominance.h"
#include "properties/EraseOrder.h"
#include "properties/Listener.h"
#include "properties/Validity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

[[gnu::tls_model("initial-exec")]] static thread_local Probe *currentProbe =
    nullptr;

class Probe::PassHooks : public PassInstrumentation {
public:
  explicit PassHooks(Probe &probe) : probe(probe) {}

  void runBeforePass(Pass *pass, Operation *) override {
    // The passes that only run others on nested ops have no name.
    if (pass->getArgument().empty())
      return;
    StringRef last = probe.activity.pass.view();
    probe.activity.ranSeveralPasses |=
        !last.empty() && last != pass->getArgument();
    probe.activity.pass.assign(running.emplace_back(pass->getArgument()));
    probe.activity.rollback = Activity::Rollback::NoConversionYet;
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/true);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/false);
  }

private:
  void finish(Pass *pass, Operation *op, bool succeeded) {
    probe.checkAfterPass(op, succeeded);
    if (!pass->getArgument().empty())
      running.pop_back();
    // Otherwise the name stays: a fault that shows only in the parent op, such
    // as a call that no longer fits, belongs to the pass that ran last.
    if (!running.empty())
      probe.activity.pass.assign(running.back());
  }

  Probe &probe;
  SmallVector<StringRef> running;
};

Probe::Probe(PassManager &passes, ProbeOptions options, Activity &activity)
    : context(passes.getContext()), options(options), activity(activity) {
  // The verifier must not run before the check for dangling uses.
  passes.enableVerifier(false);
  passes.addInstrumentation(std::make_unique<PassHooks>(*this));
  context->registerActionHandler(
      [this](function_ref<void()> body, const tracing::Action &action) {
        runAction(body, action);
      });
  currentProbe = this;
}

Probe::~Probe() {
  currentProbe = nullptr;
  context->registerActionHandler(nullptr);
}

Probe *Probe::current() { return currentProbe; }

void Probe::runAction(function_ref<void()> body,
                      const tracing::Action &action) {
  if (action.getTag() == ApplyPatternAction::tag)
    runPattern(body, action);
  else if (!damaged || action.getTag() != PassExecutionAction::tag)
    body();
}

void Probe::runPattern(function_ref<void()> body,
                       const tracing::Action &action) {
  // The action keeps its pattern private, but prints the name.
  SmallString<128> description;
  llvm::raw_svector_ostream stream(description);
  action.print(stream);
  Operation *op = cast<Operation *>(action.getContextIRUnits().front());
  Running running{description.str().split("pattern: ").second,
                  op->getName().getStringRef(), op->getLoc(),
                  op->getLoc()->findInstanceOf<FileLineColLoc>()};
  if (pattern && pattern->location != running.location)
    seen.nestedVisits.insert({Location(pattern->location), op->getLoc()});
  {
    llvm::SaveAndRestore<const Running *> nested(pattern, &running);
    publishPattern();
    if (!options.patternsUseRewriter)
      poisonStack();
    if (!watched.empty() && watched.back().conversion)
      watched.back().conversion->runPattern(body, running.name, op);
    else
      body();
  }
  publishPattern();
}

void Probe::publishPattern() {
  Running running = pattern ? *pattern : Running();
  activity.pattern.assign(running.name);
  activity.op.assign(running.op);
  activity.file.assign(running.place ? running.place.getFilename().getValue()
                                     : "");
  activity.line = running.place ? running.place.getLine() : 0;
  activity.column = running.place ? running.place.getColumn() : 0;
}

template <typename OpOrBlock>
void Probe::tellWatchersOf(OpOrBlock *doomed) {
  references.willDestroy(doomed);
  for (Watched &each : watched) {
    if (each.conversion)
      each.conversion->willDestroy(doomed, pattern != each.outerPattern);
    else
      each.recorder->willDestroy(doomed, pattern != each.outerPattern);
  }
}

void Probe::willDestroy(Operation *op) { tellWatchersOf(op); }
void Probe::willDestroy(Block *block) { tellWatchersOf(block); }

/// The innermost op that holds all of `ops` and every value that they can use.
static Operation *findScope(ArrayRef<Operation *> ops) {
  Operation *scope = ops.front();
  while (scope->getParentOp() &&
         !(scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           llvm::all_of(ops,
                        [&](Operation *op) { return scope->isAncestor(op); })))
    scope = scope->getParentOp();
  return scope;
}

Findings Probe::checkUses(Operation *scope) const {
  Findings findings;
  references.check(scope, findings);
  if (findings.empty() && options.expectValid)
    checkDominance(scope, findings);
  return findings;
}

LogicalResult Probe::watchConversion(const ConversionCall &call,
                                     ConversionConfig config, Driver driver) {
  config.allowPatternRollback =
      options.rollback.value_or(config.allowPatternRollback);
  activity.rollback = config.allowPatternRollback ? Activity::Rollback::On
                                                  : Activity::Rollback::Off;
  ++activity.conversions;
  if (call.ops.empty())
    return driver(config);

  // A pass may convert IR that it has yet to repair. That is no fault.
  Operation *scope = findScope(call.ops);
  ConversionWatch conversion(call, checkUses(scope).empty() ? scope : nullptr,
                             config, options.bare);
  watched.push_back({&conversion, nullptr, pattern});
  LogicalResult result = driver(config);
  watched.pop_back();

  if (conversion.scope)
    keep(checkUses(conversion.scope));
  keep(conversion.finish(result, !dangling));
  if (conversion.recorder && conversion.scope && !damaged)
    conversion.recorder->finish(conversion.scope);
  if (conversion.recorder)
    checkTrace(*conversion.recorder, config.allowPatternRollback);
  return dangling ? failure() : result;
}

LogicalResult Probe::watchGreedy(
    Region &region, RewriterBase::Listener *listener,
    function_ref<LogicalResult(RewriterBase::Listener *)> driver) {
  if (options.onEngine || options.bare || !region.getParentOp())
    return driver(listener);
  Recorder recorder(region.getParentOp(), listener);
  watched.push_back({nullptr, &recorder, pattern});
  LogicalResult result = driver(&recorder);
  watched.pop_back();
  checkTraceWithoutDriver(recorder, "mlir::applyPatternsGreedily");
  return result;
}

template <typename OpOrBlock>
void Probe::watchWholeErasure(RewriterBase &rewriter, OpOrBlock *unit,
                              ArrayRef<Operation *> contents,
                              StringRef function, function_ref<void()> erase) {
  if (options.onEngine || options.bare || erasing)
    return erase();
  llvm::SaveAndRestore outermost(erasing, true);
  if (!watched.empty()) {
    if (Recorder *greedy = watched.back().recorder)
      greedy->willEraseWhole(unit);
    return erase();
  }
  if (contents.empty())
    return erase();

  OpBuilder::Listener *own = rewriter.getListener();
  Recorder recorder(contents, own);
  recorder.willEraseWhole(unit);
  watched.push_back({nullptr, &recorder, pattern});
  rewriter.setListener(&recorder);
  erase();
  rewriter.setListener(own);
  watched.pop_back();
  checkTraceWithoutDriver(recorder, function);
}

void Probe::watchErasure(RewriterBase &rewriter, Operation *op,
                         function_ref<void()> erase) {
  watchWholeErasure(rewriter, op, ArrayRef(op).take_front(op->getNumRegions()),
                    "mlir::RewriterBase::eraseOp", erase);
}

void Probe::watchErasure(RewriterBase &rewriter, Block *block,
                         function_ref<void()> erase) {
  watchWholeErasure(rewriter, block,
                    llvm::to_vector(llvm::make_pointer_range(*block)),
                    "mlir::RewriterBase::eraseBlock", erase);
}

void Probe::checkTraceWithoutDriver(const Recorder &recorder,
                                    StringRef function) {
  Findings findings;
  checkErasuresAreAnnounced(recorder.trace(), findings);
  checkErasuresAreOrdered(recorder.trace(), findings);
  for (Finding &finding : findings) {
    finding.frame = function;
    finding.message.text += " by " + finding.frame;
  }
  keep(std::move(findings));
}

void Probe::checkTrace(const Recorder &recorder, bool rollback) {
  for (StringRef name : recorder.appliedPatterns())
    ++seen.patterns[name.empty() ? "(unnamed)" : name.str()];
  Findings findings, unpromised;
  checkNothingFollowsErasure(recorder.trace(), findings);
  if (options.patternsUseRewriter)
    checkChangesAreAnnounced(recorder.trace(), findings);
  checkErasuresAreAnnounced(recorder.trace(), findings);
  checkErasuresAreOrdered(
      recorder.trace(), options.onEngine || !rollback ? findings : unpromised);
  seen.unpromised += unpromised.size();
  keep(std::move(findings));
}

void Probe::checkAfterPass(Operation *op, bool succeeded) {
  if (damaged)
    return;
  Findings findings;
  references.check(findScope(op), findings);
  if (findings.empty() && succeeded && options.expectValid)
    checkValidity(op, findings);
  keep(std::move(findings));
}

void Probe::keep(Findings findings) {
  for (Finding &finding : findings) {
    damaged |= !property::concernsListener(finding.property);
    dangling |= finding.property == property::danglingUse;
    if (llvm::any_of(seen.findings, [&](const Finding &kept) {
          return kept.property == finding.property &&
                 kept.kind == finding.kind && kept.frame == finding.frame;
        }))
      continue;
    finding.pass = activity.pass.view();
    if (finding.frame.empty())
      finding.rollback = activity.rollbackMode();
    seen.findings.push_back(std::move(finding));
  }
}

} // namespace plumb
