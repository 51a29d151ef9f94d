#include "probe/StepWatch.h"

#include "probe/memory/PoisonedHeap.h"

namespace plumb {

StepWatch::StepWatch(ProbeState &state, const DriverCall &call)
    : state(state), activity(state.activity), call(call),
      wantsReasons(llvm::any_of(state.options.observers,
                                std::mem_fn(&PatternObserver::wantsReasons))) {}

void StepWatch::begin(const Step &step, Operation *op) {
  willBegin();
  state.ledger.noteListener(nullptr);
  tell(&PatternObserver::patternBegins,
       attempts.emplace_back(Attempt{call, call.rollback, step, op}));
}

void StepWatch::noteReturn(bool matched) {
  Attempt &attempt = attempts.back();
  attempt.hasReturned = true;
  attempt.matched = matched;
  willReturn(attempt);
  tell(&PatternObserver::patternEnds, attempt);
}

void StepWatch::end(bool applied) {
  Attempt &attempt = attempts.back();
  attempt.applied = applied;
  tell(&PatternObserver::attemptEnds, attempt);
  if (applied)
    ++(call.isConversion() && !attempt.step.isFold
           ? state.byproducts.patterns
           : state.byproducts.otherSteps)[attempt.step.pattern.str()];
  hasEnded(attempt);
  attempts.pop_back();
}

void StepWatch::runPattern(Application &application, const Pattern &pattern,
                           Operation *op, function_ref<void()> body) {
  const RewritePattern *code = findNative(pattern, op, call.patterns);
  Step step{nameOfPattern(pattern.getDebugName(), op->getName()),
            op->getName(),
            op->getLoc(),
            call.isConversion() && comesWithDriver(pattern),
            /*isFold=*/false,
            ++activity.steps,
            code,
            isInMlir(code)};
  begin(step, op);
  outers.push_back(
      {std::exchange(activity.calls, 0),
       std::exchange(activity.ranDriver, false),
       std::exchange(activity.isDriversPattern, step.comesWithDriver),
       std::exchange(activity.phase, Phase::Pattern)});
  enterPattern(application.rewriter);
  application.watch = this;
  // What follows an injected failure shows nothing, so it is cut short.
  if (activity.injection == Injection::NotYet &&
      step.number <= state.options.lastStep) {
    poisonStack();
    body();
  } else {
    application.decline(pattern);
  }
  end(application.applied);
}

bool StepWatch::endPattern(bool matched, PatternRewriter &) {
  Outer outer = outers.pop_back_val();
  activity.calls = outer.calls;
  activity.ranDriver = outer.ranDriver;
  activity.isDriversPattern = outer.isDriversPattern;
  // In a conversion, the driver goes on within the pattern's attempt.
  if (call.isConversion())
    activity.phase = outer.phase;
  noteReturn(matched);
  activity.phase = outer.phase;
  return matched;
}

LogicalResult StepWatch::runFold(const Step &step, Operation *op,
                                 function_ref<LogicalResult()> fold) {
  begin(step, op);
  LogicalResult result = fold();
  noteReturn(succeeded(result));
  end(succeeded(result));
  return result;
}

/// Reads what a new op refers to. If its pattern took any of that from an op
/// that it had erased, the worker then dies in that pattern, and not later.
static void touchContents(Operation *op) {
  auto touch = [](const void *object) {
    if (object)
      (void)*static_cast<const volatile char *>(object);
  };
  touch(op->getLoc().getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    touch(type.getAsOpaquePointer());
}

void StepWatch::show(const Edit &edit) {
  if (edit.kind == Edit::Kind::CreateOp)
    touchContents(edit.op);
  tell(&PatternObserver::edited, attempts.back(), edit);
  // Outside of a conversion, an op may stay after its uses are replaced.
  if (call.isConversion() || edit.kind != Edit::Kind::ReplaceOp)
    attempts.back().add(edit);
}

void StepWatch::willDestroy(OpOrBlock unit) {
  // Once a step has returned, its lists only tell what it did.
  for (Attempt &attempt : attempts)
    if (auto *op = dyn_cast<Operation *>(unit); op && !attempt.hasReturned) {
      attempt.created.remove(op);
      attempt.modified.remove(op);
    }
}

void StepWatch::EditListener::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  watch.heard(
      {previous.isSet() ? Edit::Kind::MoveOp : Edit::Kind::CreateOp, op});
  ForwardingListener::notifyOperationInserted(op, previous);
}

void StepWatch::EditListener::notifyBlockInserted(Block *block,
                                                  Region *previous,
                                                  Region::iterator previousIt) {
  watch.heard({previous ? Edit::Kind::MoveBlock : Edit::Kind::CreateBlock,
               nullptr, block, previous});
  ForwardingListener::notifyBlockInserted(block, previous, previousIt);
}

void StepWatch::EditListener::notifyMatchFailure(
    Location loc, function_ref<void(Diagnostic &)> reason) {
  // A later reason mostly just passes the first one on.
  if (watch.wantsReasons && watch.isInPattern() && !watch.attempts.empty() &&
      watch.attempts.back().reason.empty()) {
    Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
    reason(diagnostic);
    watch.attempts.back().reason = diagnostic.str();
  }
  ForwardingListener::notifyMatchFailure(loc, reason);
}

} // namespace plumb
