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
    drill.expectThat("a moved op comes from its block",
                     previous.getBlock() == known->second.block);
  known->second.block = op->getBlock();
}

void AnnouncedIR::notifyBlockInserted(Block *block, Region *previous,
                                      Region::iterator) {
  drill.expectThat("a block comes from its region",
                   previous ==
                       std::exchange(blocks[block], block->getParent()));
}

void AnnouncedIR::notifyOperationModified(Operation *op) {
  if (drill.expectThat("a modified op is known", ops.contains(op)))
    ops[op] = {ops[op].block, op->getOperands(), op->getRawDictionaryAttrs()};
}

void AnnouncedIR::notifyOperationErased(Operation *op) {
  drill.expectThat("an erased op is known", ops.erase(op));
  drill.expectThat("an erased op is unused", op->use_empty());
  drill.expectThat("the blocks of an erased op have gone",
                   llvm::all_of(op->getRegions(), std::mem_fn(&Region::empty)));
}

void AnnouncedIR::notifyBlockErased(Block *block) {
  drill.expectThat("an erased block is known", blocks.erase(block));
  drill.expectThat("the ops of an erased block have gone", block->empty());
}

void AnnouncedIR::compare() {
  size_t opCount = 0, blockCount = 0;
  root->walk([&](Operation *op) {
    ++opCount;
    auto known = ops.find(op);
    drill.expectThat("an op is as it was announced",
                     known != ops.end() && known->second == pictureOf(op));
    for (Value operand : op->getOperands())
      drill.expectThat("an operand is still defined",
                       operand &&
                           (isa<BlockArgument>(operand)
                                ? blocks.contains(operand.getParentBlock())
                                : ops.contains(operand.getDefiningOp())));
  });
  root->walk([&](Block *block) {
    ++blockCount;
    drill.expectThat("a block is where it was announced",
                     blocks.lookup(block) == block->getParent());
  });
  drill.expect("the number of ops, as announced", ops.size(), opCount);
  drill.expect("the number of blocks, as announced", blocks.size(), blockCount);
}

} // namespace plumb::drill
