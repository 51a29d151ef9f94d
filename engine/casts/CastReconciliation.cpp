#include "engine/casts/CastReconciliation.h"

#include "engine/support/AddressTable.h"
#include "engine/support/PostOrder.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace plumb::engine {

/// The nearest cast, from `cast` back along its inputs, whose inputs have the
/// types that `cast` produces.
static Operation *findStartOfRoundTrip(Operation *cast) {
  llvm::SmallPtrSet<Operation *, 8> seen;
  for (Operation *op = cast; isa_and_present<UnrealizedConversionCastOp>(op) &&
                             seen.insert(op).second;
       op = soleDefiner(op->getOperands()))
    if (haveTypes(op->getOperands(), cast->getResultTypes()))
      return op;
  return nullptr;
}

/// Returns whether there were any.
static bool bypassRoundTrips(ArrayRef<Operation *> casts,
                             const ReconciliationHooks &hooks) {
  // All are found before any is bypassed, so that their order cannot matter.
  AddressMap<Operation *, Operation *> starts;
  for (auto [index, cast] : llvm::enumerate(casts)) {
    prefetch(casts[std::min(index + lookAhead, casts.size() - 1)]);
    if (Operation *start =
            isUnused(cast) ? nullptr : findStartOfRoundTrip(cast))
      starts[cast] = start;
  }
  if (starts.empty())
    return false;

  // Inner trips go first, so that no use moves twice.
  auto appendInnerTrips = [&](Operation *cast,
                              SmallVectorImpl<Operation *> &inner) {
    for (Value input : starts[cast]->getOperands())
      if (starts.contains(definingOp(input)))
        inner.push_back(definingOp(input));
  };
  bool changed = false;
  auto bypass = [&](Operation *cast) {
    SmallVector<Value> inputs(starts[cast]->getOperands());
    // In a graph region a trip can start at its own end.
    if (llvm::any_of(inputs,
                     [&](Value input) { return definingOp(input) == cast; }))
      return;
    hooks.replaceUses(cast, inputs);
    changed = true;
  };
  PostOrder<Operation *> search;
  for (Operation *cast : casts)
    if (starts.contains(cast))
      search.visit(cast, appendInnerTrips, bypass);
  return changed;
}

SmallVector<Operation *> reconcileCasts(ArrayRef<Operation *> casts,
                                        ReconciliationHooks hooks) {
  // Where values were packed in layers, each round reveals the next.
  while (bypassRoundTrips(casts, hooks))
    continue;

  // A cast is needed if something other than these casts depends on it.
  AddressSet<Operation *> ours, needed;
  for (Operation *cast : casts)
    ours.insert(cast);
  SmallVector<Operation *> pending;
  for (auto [index, cast] : llvm::enumerate(casts)) {
    prefetch(casts[std::min(index + lookAhead, casts.size() - 1)]);
    if (llvm::any_of(cast->getUsers(),
                     [&](Operation *user) { return !ours.contains(user); }))
      pending.push_back(cast);
    while (!pending.empty()) {
      Operation *op = pending.pop_back_val();
      if (!ours.contains(op) || !needed.insert(op))
        continue;
      for (Value input : op->getOperands())
        pending.push_back(definingOp(input));
    }
  }

  SmallVector<Operation *> remaining, unneeded;
  for (Operation *cast : casts)
    (needed.contains(cast) ? remaining : unneeded).push_back(cast);
  hooks.erase(unneeded);
  return remaining;
}

} // namespace plumb::engine
