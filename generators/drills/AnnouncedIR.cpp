#include "generators/drills/AnnouncedIR.h"

namespace plumb::drill {

AnnouncedIR::Picture AnnouncedIR::pictureOf(Operation *op) {
  return {op->getBlock(), op->getOperands(), op->getRawDictionaryAttrs()};
}

AnnouncedIR::AnnouncedIR(Drill &drill, Operation *root)
    : drill(drill), root(root) {
  root->walk([&](Operation *op) { ops[op] = pictureOf(op); });
  root->walk([&](Block *block) { blocks[block] = block->getParent(); });
}

void AnnouncedIR::notifyOperationInserted(Operation *op,
                                          OpBuilder::InsertPoint previous) {
  auto [known, isNew] = ops.try_emplace(op, pictureOf(op));
  drill.expect("an op is announced as new", !previous.isSet(), isNew);
  if (!isNew)
    drill.expect("a moved op comes from its block",
                 previous.getBlock() == known->second.block, true);
  known->second.block = op->getBlock();
}

void AnnouncedIR::notifyBlockInserted(Block *block, Region *previous,
                                      Region::iterator) {
  drill.expect("a block comes from its region",
               previous == std::exchange(blocks[block], block->getParent()),
               true);
}

void AnnouncedIR::notifyOperationModified(Operation *op) {
  if (drill.expect("a modified op is known", ops.contains(op), true))
    ops[op] = {ops[op].block, op->getOperands(), op->getRawDictionaryAttrs()};
}

void AnnouncedIR::notifyOperationErased(Operation *op) {
  drill.expect("an erased op is known", ops.erase(op), true);
  drill.expect("an erased op is unused", op->use_empty(), true);
  drill.expect("the blocks of an erased op have gone",
               llvm::all_of(op->getRegions(), std::mem_fn(&Region::empty)),
               true);
}

void AnnouncedIR::notifyBlockErased(Block *block) {
  drill.expect("an erased block is known", blocks.erase(block), true);
  drill.expect("the ops of an erased block have gone", block->empty(), true);
}

void AnnouncedIR::compare() {
  size_t opCount = 0, blockCount = 0;
  root->walk([&](Operation *op) {
    ++opCount;
    auto known = ops.find(op);
    drill.expect("an op is as it was announced",
                 known != ops.end() && known->second == pictureOf(op), true);
    for (Value operand : op->getOperands())
      drill.expect("an operand is still defined",
                   operand && (isa<BlockArgument>(operand)
                                   ? blocks.contains(operand.getParentBlock())
                                   : ops.contains(operand.getDefiningOp())),
                   true);
  });
  root->walk([&](Block *block) {
    ++blockCount;
    drill.expect("a block is where it was announced",
                 blocks.lookup(block) == block->getParent(), true);
  });
  drill.expect("the number of ops, as announced", ops.size(), opCount);
  drill.expect("the number of blocks, as announced", blocks.size(), blockCount);
}

} // namespace plumb::drill
