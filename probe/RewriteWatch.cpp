#include "probe/RewriteWatch.h"

#include "probe/memory/PoisonedHeap.h"

namespace plumb {

RewriteWatch::RewriteWatch(ProbeState &state, const DriverCall &call,
                           OpBuilder::Listener *next)
    : ForwardingListener(next), state(state), call(call),
      conversions(state.conversions), outside(state.activity.phase),
      scope(findScope(call.ops)), checks(state.options.checks) {
  // A pass may start a driver for each op of a large function.
  bool isOnPart =
      call.kind == DriverCall::Kind::GreedyOnOps || call.ops.front() != scope;
  if (checks && isOnPart && state.shadowBudget < 0) {
    checks = false;
    gap = Skip::Budget;
  }
  if (checks)
    scope->walk([&](Operation *op) {
      ++size;
      hasNulls |= llvm::is_contained(op->getOperands(), Value());
    });
  if (isOnPart)
    state.shadowBudget -= static_cast<int64_t>(size);
  for (PatternObserver *observer : state.options.observers) {
    wantsReasons |= observer->wantsReasons();
    observer->driverBegins(call);
  }
}

void RewriteWatch::finish(LogicalResult result) {
  endRound();
  if (hasSavedCycle)
    state.ledger.noteCycle({});
  if (std::vector<StepRef> cycle = convergence.cycle(/*withExcused=*/false);
      checks && failed(result) && call.rounds != 0 && !cycle.empty()) {
    state.ledger.recordBreach(
        {{cycle.front(), NoConvergence{cycle, call.rounds},
          /*isInConversion=*/false}},
        /*isTolerated=*/false);
  }
  if (state.options.checks)
    state.ledger.record(Property::Contract, {{}, gap});
  for (PatternObserver *observer : state.options.observers)
    observer->driverEnds(call, nullptr);
}

void RewriteWatch::beginRound() {
  endRound();
  convergence.beginRound();
}

void RewriteWatch::endRound() {
  // A pattern may simplify regions too.
  if (attempt)
    return;
  if (shadow && scope) {
    shadow->audit();
    if (std::optional<Skip> untraced = state.noteStrays(shadowNumber, *shadow))
      gap = untraced;
  }
  contract.reset();
  shadow.reset();
}

void RewriteWatch::prepareContract() {
  if (!checks || contract || !scope)
    return;
  shadowNumber = ++state.shadows;
  shadow.emplace(scope, state.watchedIn(shadowNumber), /*isConversion=*/false,
                 state.trackRecords());
  contract.emplace(
      *shadow, captureCallStack,
      [this](SpottedBreach found) {
        state.ledger.recordBreach(std::move(found), /*isTolerated=*/false);
      },
      [this] { return hasNulls || state.ledger.isAfterDamagingBreach(); });
}

void RewriteWatch::forEachObserver(function_ref<void(PatternObserver &)> tell) {
  if (contract)
    tell(*contract);
  for (PatternObserver *observer : state.options.observers)
    tell(*observer);
}

void RewriteWatch::beginStep(const Step &step, Operation *op) {
  prepareContract();
  attempt.emplace(Attempt{call, /*rollback=*/false, step, op});
  state.ledger.noteListener(nullptr);
  forEachObserver([&](PatternObserver &each) { each.patternBegins(*attempt); });
}

void RewriteWatch::endStep(bool matched) {
  attempt->hasReturned = true;
  attempt->matched = attempt->applied = matched;
  forEachObserver([&](PatternObserver &each) { each.patternEnds(*attempt); });
  forEachObserver([&](PatternObserver &each) { each.attemptEnds(*attempt); });
  if (matched) {
    ++state.sightings.otherSteps[attempt->step.pattern.str()];
    convergence.applied(*attempt, contract && contract->wasBreached());
    if (convergence.isSuspect(size)) {
      state.ledger.noteCycle(convergence.cycle(/*withExcused=*/true));
      hasSavedCycle = true;
    }
  }
  attempt.reset();
}

void RewriteWatch::runPattern(function_ref<void()> body, const Pattern &pattern,
                              Operation *op) {
  const RewritePattern *code = findNative(pattern, op, call.patterns);
  beginStep({nameOfPattern(pattern.getDebugName(), op->getName()),
             op->getName(), op->getLoc(), /*comesWithDriver=*/false,
             /*isFold=*/false, ++state.activity.steps, code, isInMlir(code)},
            op);
  if (attempt->step.number > state.options.lastStep)
    return endStep(/*matched=*/false);
  state.activity.phase = Phase::Pattern;
  poisonStack();
  body();
}

void RewriteWatch::endPattern(bool matched) {
  endStep(matched);
  state.activity.phase = Phase::Driver;
}

LogicalResult
RewriteWatch::runFold(const Step &step, Operation *op,
                      const SmallVectorImpl<OpFoldResult> &results,
                      function_ref<LogicalResult()> fold) {
  beginStep(step, op);
  bool isFolded = succeeded(fold());
  if (isFolded) {
    bool usesItself = llvm::is_contained(op->getUsers(), op);
    state.activity.foldedOpUsesItself = usesItself;
    // The driver is about to replace the op, or else it already stands for its
    // replacement.
    attempt->otherChanges += !results.empty() || usesItself;
  }
  endStep(isFolded);
  return success(isFolded);
}

void RewriteWatch::willErase(Operation *op) {
  if (contract)
    contract->willErase(op);
}

void RewriteWatch::joined(OpOrBlock unit) {
  if (contract)
    contract->joined(unit);
  if (auto *op = dyn_cast<Operation *>(unit); op && attempt && contract)
    state.ledger.changeLog().noteBuilt(op);
}

void RewriteWatch::willDestroy(OpOrBlock unit) {
  if (contract)
    contract->willDestroy(unit);
  auto *op = dyn_cast<Operation *>(unit);
  if (op && attempt) {
    attempt->created.remove(op);
    attempt->modified.remove(op);
  }
  if (op == scope)
    scope = nullptr;
}

void RewriteWatch::record(const Edit &edit) {
  if (!attempt) {
    if (contract)
      contract->driverEdited(edit);
    return;
  }
  if (edit.kind == Edit::Kind::CreateOp)
    touchContents(edit.op);
  forEachObserver([&](PatternObserver &each) { each.edited(*attempt, edit); });
  // An op may stay after its uses are replaced.
  if (edit.kind != Edit::Kind::ReplaceOp)
    attempt->add(edit);
}

void RewriteWatch::notifyOperationInserted(Operation *op,
                                           OpBuilder::InsertPoint previous) {
  record({previous.isSet() ? Edit::Kind::MoveOp : Edit::Kind::CreateOp, op});
  ForwardingListener::notifyOperationInserted(op, previous);
}

void RewriteWatch::notifyBlockInserted(Block *block, Region *previous,
                                       Region::iterator previousIt) {
  record({previous ? Edit::Kind::MoveBlock : Edit::Kind::CreateBlock, nullptr,
          block, previous});
  ForwardingListener::notifyBlockInserted(block, previous, previousIt);
}

void RewriteWatch::notifyOperationModified(Operation *op) {
  record({Edit::Kind::FinishModification, op});
  ForwardingListener::notifyOperationModified(op);
}

void RewriteWatch::recordReplacement(Operation *op, ValueRange values) {
  SmallVector<ValueRange> each;
  for (size_t index = 0; index < values.size(); ++index)
    each.push_back(values.slice(index, 1));
  record({.kind = Edit::Kind::ReplaceOp, .op = op, .replacements = each});
}

void RewriteWatch::notifyOperationReplaced(Operation *op, Operation *newOp) {
  recordReplacement(op, newOp->getResults());
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void RewriteWatch::notifyOperationReplaced(Operation *op, ValueRange values) {
  recordReplacement(op, values);
  ForwardingListener::notifyOperationReplaced(op, values);
}

void RewriteWatch::notifyOperationErased(Operation *op) {
  record({Edit::Kind::EraseOp, op});
  ForwardingListener::notifyOperationErased(op);
}

void RewriteWatch::notifyBlockErased(Block *block) {
  record({.kind = Edit::Kind::EraseBlock, .block = block});
  ForwardingListener::notifyBlockErased(block);
}

void RewriteWatch::notifyMatchFailure(Location loc,
                                      function_ref<void(Diagnostic &)> reason) {
  // A later reason mostly just passes the first one on.
  if (wantsReasons && attempt && attempt->reason.empty()) {
    Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
    reason(diagnostic);
    attempt->reason = diagnostic.str();
  }
  ForwardingListener::notifyMatchFailure(loc, reason);
}

} // namespace plumb
