#include "engine/erase/Graveyard.h"

namespace plumb::engine {

Graveyard::Graveyard() : buriedOps(&region.emplaceBlock()) {}

void Graveyard::bury(Operation *op) {
  op->dropAllReferences();
  if (op->getBlock())
    op->remove();
  buriedOps->push_back(op);
}

void Graveyard::bury(Block *block) {
  block->dropAllReferences();
  if (Region *parent = block->getParent())
    parent->getBlocks().remove(block);
  region.push_back(block);
}

void Graveyard::park(OpOperand &use) {
  Value old = use.get();
  Value &placeholder = placeholders[old.getType()];
  if (!placeholder)
    placeholder = buriedOps->addArgument(old.getType(), old.getLoc());
  use.set(placeholder);
}

void Graveyard::clear() {
  // A use that is left was made behind the rewriter's back. A null operand is
  // at least an error that the verifier can name.
  while (!buriedOps->empty()) {
    Operation &op = buriedOps->front();
    // Of the ops that a pattern made, only the next one's address is known.
    prefetchBeyond(&op);
    prefetch(op.getNextNode());
    if (op.getNumRegions() != 0 || !isUnused(&op))
      op.dropAllDefinedValueUses();
    op.erase();
  }
  while (&region.back() != buriedOps) {
    region.back().dropAllDefinedValueUses();
    region.back().erase();
  }
}

} // namespace plumb::engine
