#include "properties/ir/ThroughCasts.h"

namespace plumb {

/// A long chain of 1:N replacements can pass these without any cycle.
static constexpr unsigned maxRounds = 1000, maxValues = 1 << 16;

static bool peel(SmallVectorImpl<Value> &values, bool wholeOnly) {
  SmallVector<Value, 8> peeled;
  bool changed = false;
  for (ArrayRef<Value> rest = values; !rest.empty();) {
    Operation *cast = rest.front().getDefiningOp();
    bool isWhole =
        isCast(cast) &&
        llvm::equal(rest.take_front(cast->getNumResults()), cast->getResults());
    if (!isWhole && (wholeOnly || !isCast(cast))) {
      peeled.push_back(rest.consume_front());
      continue;
    }
    llvm::append_range(peeled, cast->getOperands());
    rest = rest.drop_front(isWhole ? cast->getNumResults() : 1);
    changed = true;
  }
  if (changed)
    values = std::move(peeled);
  return changed;
}

LogicalResult lookThroughCasts(SmallVectorImpl<Value> &values) {
  for (unsigned round = 0; round < maxRounds && values.size() < maxValues;
       ++round)
    if (!peel(values, /*wholeOnly=*/true) && !peel(values, /*wholeOnly=*/false))
      return success();
  return failure();
}

bool comesFromCastCycle(ValueRange values) {
  DenseSet<Operation *> seen;
  SmallVector<Value> frontier(values);
  // A path that has more steps than there are casts has met one of them twice.
  for (size_t steps = 0; steps <= seen.size(); ++steps) {
    DenseSet<Operation *> casts;
    for (Value value : std::exchange(frontier, {}))
      if (Operation *op = value.getDefiningOp();
          isCast(op) && casts.insert(op).second)
        llvm::append_range(frontier, op->getOperands());
    if (casts.empty())
      return false;
    seen.insert_range(casts);
  }
  return true;
}

bool hasCastCycle(Operation *root) {
  // For each cast, the one from which the search first reached it.
  DenseMap<Operation *, Operation *> starts;
  WalkResult walk = root->walk([&](Operation *start) {
    for (Operation *op = start; isCast(op) && op->getNumOperands() != 0;
         op = op->getOperand(0).getDefiningOp())
      if (auto [seen, isNew] = starts.try_emplace(op, start); !isNew)
        return WalkResult(failure(seen->second == start));
    return WalkResult::advance();
  });
  return walk.wasInterrupted();
}

} // namespace plumb
