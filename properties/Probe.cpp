#include "properties/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "properties/Dominance.h"
#include "properties/EraseOrder.h"
#include "properties/Validity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

static thread_local Probe *currentProbe = nullptr;

class Probe::PassHooks : public PassInstrumentation {
public:
  explicit PassHooks(Probe &probe) : probe(probe) {}

  void runBeforePass(Pass *pass, Operation *) override {
    // The passes that only run others on nested ops have no name.
    if (pass->getArgument().empty())
      return;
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
                  op->getName().getStringRef(),
                  op->getLoc()->findInstanceOf<FileLineColLoc>()};
  {
    llvm::SaveAndRestore<const Running *> nested(pattern, &running);
    publishPattern();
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

void Probe::willDestroy(Operation *op) {
  references.willDestroy(op);
  for (Watched &conversion : conversions) {
    if (conversion.scope == op)
      conversion.scope = nullptr;
    if (conversion.recorder)
      conversion.recorder->willDestroy(op, pattern != conversion.outerPattern);
  }
}

void Probe::willDestroy(Block *block) {
  references.willDestroy(block);
  for (Watched &conversion : conversions)
    if (conversion.recorder)
      conversion.recorder->willDestroy(block,
                                       pattern != conversion.outerPattern);
}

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

LogicalResult Probe::watchConversion(ArrayRef<Operation *> ops,
                                     ConversionConfig config, bool isAnalysis,
                                     Driver driver) {
  config.allowPatternRollback =
      options.rollback.value_or(config.allowPatternRollback);
  activity.rollback = config.allowPatternRollback ? Activity::Rollback::On
                                                  : Activity::Rollback::Off;
  ++activity.conversions;
  if (ops.empty())
    return driver(config);

  // A pass may convert IR that it has yet to repair. That is no fault.
  Operation *scope = findScope(ops);
  if (!checkUses(scope).empty())
    scope = nullptr;
  // An analysis erases nothing of the caller's.
  std::optional<Recorder> recorder;
  if (!options.bare && !isAnalysis)
    config.listener = &recorder.emplace(ops, config.listener);
  conversions.push_back({scope, recorder ? &*recorder : nullptr, pattern});
  LogicalResult result = driver(config);
  scope = conversions.pop_back_val().scope;

  if (scope)
    keep(checkUses(scope));
  if (recorder)
    checkTrace(*recorder, config.allowPatternRollback);
  return dangling ? failure() : result;
}

void Probe::checkTrace(const Recorder &recorder, bool rollback) {
  for (StringRef name : recorder.appliedPatterns())
    ++seen.patterns[name.str()];
  Findings findings, unpromised;
  checkErasuresAreAnnounced(recorder.trace(), findings);
  checkErasuresAreOrdered(recorder.trace(),
                          options.promisesEraseOrder || !rollback ? findings
                                                                  : unpromised);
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
    damaged |= finding.property != property::eraseOrder;
    dangling |= finding.property == property::danglingUse;
    if (llvm::any_of(seen.findings, [&](const Finding &kept) {
          return kept.property == finding.property && kept.kind == finding.kind;
        }))
      continue;
    finding.pass = activity.pass.view();
    finding.rollback = activity.rollbackMode();
    seen.findings.push_back(std::move(finding));
  }
}

} // namespace plumb
