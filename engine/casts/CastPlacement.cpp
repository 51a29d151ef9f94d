#include "engine/casts/CastPlacement.h"

#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace plumb::engine {

OpBuilder::InsertPoint pointAfter(Value value) {
  Block *block = value ? value.getParentBlock() : nullptr;
  if (!block)
    return {};
  Operation *op = definingOp(value);
  return {block, op ? std::next(op->getIterator()) : block->begin()};
}

OpBuilder::InsertPoint pointBefore(Operation *op) {
  return {op->getBlock(), op->getIterator()};
}

static bool comesBefore(Operation *first, Operation *second) {
  // MLIR renumbers the whole block after a few insertions at one place. The
  // ops that a pattern made are close together, so look nearby first.
  Operation *ahead = first, *behind = first;
  for (unsigned steps = 0; steps < 64; ++steps) {
    ahead = ahead->getNextNode();
    behind = behind->getPrevNode();
    if (ahead == second || !behind)
      return true;
    if (behind == second || !ahead)
      return false;
  }
  return first->isBeforeInBlock(second);
}

bool precedesDefinition(Operation *user, ValueRange values) {
  return llvm::any_of(values, [&](Value value) {
    Operation *op = definingOp(value);
    return op && op->getBlock() && op->getBlock() == user->getBlock() &&
           (user == op || comesBefore(user, op));
  });
}

bool isInGraphRegion(Value value) {
  Region *region = value.getParentRegion();
  return region && region->getParentOp() && !mayHaveSSADominance(*region);
}

namespace {
/// Walks the CFG backwards from one block, and never through another.
class BackwardSearch {
public:
  BackwardSearch(Block *start, Block *barrier)
      : barrier(barrier), seen{start}, pending{start} {}

  bool done() const { return reachedEntry || pending.empty(); }
  void step() {
    Block *block = pending.pop_back_val();
    reachedEntry = block->isEntryBlock();
    for (Block *predecessor : block->getPredecessors()) {
      if (predecessor == barrier)
        reachedBarrier = true;
      else if (predecessor && predecessor->getParent() == block->getParent() &&
               seen.insert(predecessor).second)
        pending.push_back(predecessor);
    }
  }
  bool barrierDominates() const {
    return done() && reachedBarrier && !reachedEntry;
  }

  bool reachedEntry = false, reachedBarrier = false;

private:
  Block *barrier;
  llvm::SmallPtrSet<Block *, 16> seen;
  SmallVector<Block *> pending;
};
} // namespace

/// Of two blocks of one region, whether `second` is the dominated one; nothing
/// if neither is. Both searches advance in turn, so the cost is that of the CFG
/// between the two.
static std::optional<bool> isDominatedBy(Block *second, Block *first) {
  BackwardSearch fromSecond(second, first), fromFirst(first, second);
  while (!fromSecond.done() || !fromFirst.done()) {
    if (!fromSecond.done())
      fromSecond.step();
    if (fromSecond.barrierDominates())
      return true;
    if (!fromFirst.done())
      fromFirst.step();
    if (fromFirst.barrierDominates())
      return false;
  }
  if (fromSecond.reachedEntry && fromFirst.reachedEntry)
    return std::nullopt;
  // Everything dominates an unreachable block.
  return !fromSecond.reachedEntry;
}

static std::optional<bool> isDefinedAfter(Value second, Value first) {
  Block *firstBlock = first.getParentBlock();
  Block *secondBlock = second.getParentBlock();
  if (!firstBlock || !secondBlock)
    return !secondBlock;
  if (firstBlock == secondBlock) {
    Operation *firstOp = definingOp(first);
    Operation *secondOp = definingOp(second);
    if (!secondOp || firstOp == secondOp)
      return false;
    return !firstOp || comesBefore(firstOp, secondOp);
  }
  Region *region = firstBlock->getParent();
  if (!region)
    return false;
  if (region == secondBlock->getParent())
    return isDominatedBy(secondBlock, firstBlock);
  // Only the inner region sees both.
  for (Operation *op = firstBlock->getParentOp(); op; op = op->getParentOp())
    if (op->getParentRegion() == secondBlock->getParent())
      return false;
  return true;
}

Value lastDefined(ValueRange values) {
  Value last = values.front();
  for (Value value : values.drop_front()) {
    std::optional<bool> isLater = isDefinedAfter(value, last);
    if (!isLater)
      return nullptr;
    if (*isLater)
      last = value;
  }
  return last;
}

} // namespace plumb::engine
