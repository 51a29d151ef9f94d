#include "probe/PassWatch.h"

#include "mlir/Pass/Pass.h"
#include "properties/ir/Validity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

void PassWatch::runBeforePass(Pass *pass, Operation *op) {
  StringRef name = nameOfPass(*pass);
  if (name.empty())
    return;
  Activity &activity = state.activity;
  if (StringRef last = activity.pass.view(); running.empty() && last != name) {
    activity.ranSeveralPasses |= !last.empty();
    state.ledger.beginPass();
  }
  if (running.empty()) {
    activity.outermostPass = idOf(*pass);
    ++activity.passRuns;
  }
  running.push_back({name, activity.rollback, state.anchor, activity.phase});
  activity.pass.assign(name);
  activity.phase = Phase::Pass;
  activity.rollback.reset();
  state.pass = name;
  state.tell(&PatternObserver::passBegins, name, op);
  state.anchor = Site(op);
  state.publishInnermost();
}

void PassWatch::finish(Pass *pass, Operation *op, bool succeeded) {
  std::optional<Running> ended;
  if (!nameOfPass(*pass).empty()) {
    ended = running.pop_back_val();
    state.tell(&PatternObserver::passEnds);
    state.pass = running.empty() ? "" : running.back().name;
  }
  if (state.options.checks && !state.ledger.foundDamage() &&
      !state.byproducts.verifierError)
    checkOutput(op, succeeded, /*isAdaptor=*/!ended);
  if (state.ledger.foundDamage())
    state.tell(&PatternObserver::pipelineStops);
  // The name may stay: a fault that shows only in the parent op, such as a call
  // that no longer fits, belongs to the pass that ran last.
  if (!ended || running.empty())
    return;
  state.activity.pass.assign(running.back().name);
  state.activity.rollback = ended->outerRollback;
  state.activity.phase = ended->outerPhase;
  state.anchor = ended->outerAnchor;
  state.publishInnermost();
}

void PassWatch::checkOutput(Operation *op, bool succeeded, bool isAdaptor) {
  Ledger &ledger = state.ledger;
  // Most passes of a pipeline find nothing to do. An adaptor's own passes have
  // had their ops checked.
  bool isShallow = state.options.checksIncrementally && isAdaptor;
  if (state.options.checksIncrementally && !isAdaptor) {
    uint64_t now = fingerprintOf(op);
    if (std::exchange(checked[op], now) == now)
      return;
    hasChanged = true;
  }
  if (isShallow && !std::exchange(hasChanged, op->getParentOp() && hasChanged))
    return;
  if (!isShallow)
    ledger.recordAboutIR(Property::DanglingUse,
                         state.references.check(findScope(op)),
                         /*isAfterPass=*/true);
  if (!succeeded || ledger.foundDamage())
    return;
  if (!state.options.verifies)
    return ledger.skip(Property::Valid, Skip::VerifierOff);
  OpVerdict verdict = verify(op, isShallow);
  if (verdict.isViolated() && state.options.expectsErrors) {
    const auto &error =
        std::get<VerifierError>(verdict.violations[0].violation);
    state.byproducts.verifierError = {error.op.position, error.text};
    verdict = OpVerdict::skipped(Skip::ExpectsErrors);
  }
  ledger.recordAboutIR(Property::Valid, std::move(verdict),
                       /*isAfterPass=*/true);
}

OpVerdict PassWatch::verify(Operation *root, bool isShallow) {
  llvm::SaveAndRestore phase(state.activity.phase, Phase::Verifier);
  ChangeLog &changes = state.ledger.changeLog();
  changes.willVerify(root);
  if (state.options.verifiesEachOp) {
    ScopedDiagnosticHandler silence(root->getContext(), [](Diagnostic &) {});
    bool isValid = true;
    changes.forEachMade(root, [&](Operation *op, const Step &step) {
      Site site(step.op, step.location, step.pattern);
      site.pastStep = step.number;
      state.publish(site);
      isValid = isValid && succeeded(op->getName().verifyInvariants(op));
    });
    state.publishInnermost();
  }
  return checkValidity(root, /*isRecursive=*/!isShallow);
}

} // namespace plumb
