// Edits that drop ops, or the op around some.
#include "generators/shrink/Edits.h"

#include "llvm/ADT/SetVector.h"

#include <bit>

namespace plumb::shrink {

static bool endsBlock(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() || op->getNumSuccessors() != 0;
}

/// Drops the ops together with whatever depends on them, terminators aside.
static void dropWithUsers(ArrayRef<Operation *> ops) {
  llvm::SetVector<Operation *> doomed(ops.begin(), ops.end());
  for (size_t index = 0; index < doomed.size(); ++index)
    for (Operation *user : doomed[index]->getUsers())
      if (!endsBlock(user))
        doomed.insert(user);
  SmallVector<Operation *> outermost;
  for (Operation *op : doomed) {
    Operation *parent = op->getParentOp();
    while (parent && !doomed.contains(parent))
      parent = parent->getParentOp();
    if (!parent)
      outermost.push_back(op);
  }
  llvm::for_each(outermost, std::mem_fn(&Operation::dropAllReferences));
  llvm::for_each(llvm::reverse(outermost), dropOp);
}

/// `dropOp` forwards the first operand that fits, and this the last.
static bool offerLaterOperand(Edits &edits, Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() < 2)
    return false;
  Value last = op->getOperands().back();
  return last.getType() == op->getResult(0).getType() && edits.offer([&] {
    op->getResult(0).replaceAllUsesWith(last);
    dropOp(op);
  });
}

/// Offers each block's ops in halves, then in quarters, and so on. Outer blocks
/// come first, since one of their ops may be a whole function.
void offerToDropOps(Edits &edits) {
  for (Block *block : edits.blocks) {
    SmallVector<Operation *> ops(llvm::make_pointer_range(*block));
    if (!ops.empty() && endsBlock(ops.back()))
      ops.pop_back();
    for (size_t size = std::bit_ceil(ops.size()); size > 0; size /= 2) {
      for (ArrayRef<Operation *> rest = ops; !rest.empty();) {
        ArrayRef<Operation *> run = rest.take_back(size);
        rest = rest.drop_back(run.size());
        if (edits.offer([&] { llvm::for_each(llvm::reverse(run), dropOp); }))
          return;
        if (size == 1 && !run.front()->use_empty() && (edits.offer([&] {
              dropWithUsers(run);
            }) || offerLaterOperand(edits, run.front())))
          return;
      }
    }
  }
}

/// Puts the ops of `body` in the place of the op around it.
static void unwrap(Block &body) {
  Operation *op = body.getParentOp();
  for (BlockArgument argument : body.getArguments())
    if (!argument.use_empty())
      argument.replaceAllUsesWith(substituteAt(op, argument.getType()));
  if (!body.empty() && endsBlock(&body.back())) {
    for (auto [result, value] :
         llvm::zip(op->getResults(), body.back().getOperands()))
      if (result.getType() == value.getType())
        result.replaceAllUsesWith(value);
    dropOp(&body.back());
  }
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations());
  dropOp(op);
}

static void dropRegion(Operation *op, unsigned index) {
  op->getRegion(index).dropAllReferences();
  op->replaceAllUsesWith(recreate(op, [&](OperationState &state) {
    state.regions.erase(state.regions.begin() + index);
  }));
  op->erase();
}

void offerToUnwrap(Edits &edits) {
  for (Operation *op : edits.ops) {
    for (Region &region : op->getRegions()) {
      if (edits.offer([&] { dropRegion(op, region.getRegionNumber()); }))
        return;
      if (!region.empty() && edits.offer([&] {
            region.dropAllReferences();
            region.getBlocks().clear();
          }))
        return;
      if (region.hasOneBlock() && edits.offer([&] { unwrap(region.front()); }))
        return;
    }
    // This gets an op out of a region that has several blocks.
    Operation *parent = op->getParentOp();
    if (op->getNumRegions() != 0 && parent != edits.root && edits.offer([&] {
          op->moveBefore(parent);
          op->walk([&](Operation *user) {
            for (OpOperand &use : user->getOpOperands())
              if (parent->isAncestor(use.get().getParentBlock()->getParentOp()))
                use.set(substituteAt(op, use.get().getType()));
          });
          dropOp(parent);
        }))
      return;
  }
}

} // namespace plumb::shrink
