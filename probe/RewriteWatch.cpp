#include "probe/RewriteWatch.h"

namespace plumb {

RewriteWatch::RewriteWatch(ProbeState &state, const DriverCall &call,
                           OpBuilder::Listener *next)
    : StepWatch(state, call), tap(*this, next), conversions(state.conversions),
      outside(state.activity.phase), scope(findScope(call.ops)),
      checks(state.options.checks) {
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
  state.tell(&PatternObserver::driverBegins, call);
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
  state.tell(&PatternObserver::driverEnds, call, nullptr);
}

void RewriteWatch::beginRound() {
  endRound();
  convergence.beginRound();
}

void RewriteWatch::endRound() {
  // A pattern may simplify regions too.
  if (!attempts.empty())
    return;
  if (shadow && scope) {
    shadow->audit();
    if (std::optional<Skip> untraced =
            state.noteUntraced(shadowNumber, *shadow))
      gap = untraced;
  }
  checker = nullptr;
  contract.reset();
  shadow.reset();
}

void RewriteWatch::willBegin() {
  if (!checks || contract || !scope)
    return;
  shadowNumber = ++state.shadows;
  shadow.emplace(scope, state.watchedIn(shadowNumber), /*isConversion=*/false,
                 state.trackRecords());
  checker = &contract.emplace(
      *shadow, captureCallStack,
      [this](SpottedBreach found) {
        state.ledger.recordBreach(std::move(found), /*isTolerated=*/false);
      },
      [this] { return hasNulls || state.ledger.isAfterDamagingBreach(); });
}

void RewriteWatch::hasEnded(const Attempt &attempt) {
  if (!attempt.applied)
    return;
  convergence.applied(attempt, contract && contract->wasBreached());
  if (!convergence.isTimeToLook())
    return;
  bool isSuspect = convergence.isSuspect(size);
  if (std::exchange(hasSavedCycle, isSuspect) != isSuspect ||
      (isSuspect && convergence.isAtMilestone()))
    state.ledger.noteCycle(isSuspect ? convergence.cycle(/*withExcused=*/true)
                                     : std::vector<StepRef>());
}

void RewriteWatch::noteFold(bool gaveResults) {
  Attempt &attempt = attempts.back();
  activity.foldedOpUsesItself =
      llvm::is_contained(attempt.root->getUsers(), attempt.root);
  // The driver is about to replace the op, or else it already stands for its
  // replacement.
  attempt.otherChanges += gaveResults || activity.foldedOpUsesItself;
}

void RewriteWatch::willErase(Operation *op) {
  if (contract)
    contract->willErase(op);
}

void RewriteWatch::joined(OpOrBlock unit) {
  if (contract)
    contract->joined(unit);
  if (auto *op = dyn_cast<Operation *>(unit);
      op && !attempts.empty() && contract)
    state.ledger.changeLog().noteBuilt(op);
}

void RewriteWatch::willDestroy(OpOrBlock unit) {
  if (contract)
    contract->willDestroy(unit);
  StepWatch::willDestroy(unit);
  if (unit == OpOrBlock(scope))
    scope = nullptr;
}

void RewriteWatch::heard(const Edit &edit) {
  if (!attempts.empty())
    show(edit);
  else if (contract)
    contract->driverEdited(edit);
}

void RewriteWatch::DirectListener::notifyOperationModified(Operation *op) {
  hear({Edit::Kind::FinishModification, op});
  ForwardingListener::notifyOperationModified(op);
}

void RewriteWatch::DirectListener::notifyOperationReplaced(Operation *op,
                                                           Operation *newOp) {
  hear(Edit::replacement(op, oneByOne(newOp->getResults())));
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void RewriteWatch::DirectListener::notifyOperationReplaced(Operation *op,
                                                           ValueRange values) {
  hear(Edit::replacement(op, oneByOne(values)));
  ForwardingListener::notifyOperationReplaced(op, values);
}

void RewriteWatch::DirectListener::notifyOperationErased(Operation *op) {
  hear({Edit::Kind::EraseOp, op});
  ForwardingListener::notifyOperationErased(op);
}

void RewriteWatch::DirectListener::notifyBlockErased(Block *block) {
  hear({.kind = Edit::Kind::EraseBlock, .block = block});
  ForwardingListener::notifyBlockErased(block);
}

} // namespace plumb
