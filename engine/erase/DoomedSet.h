// What patterns have erased, while it waits in place for the commit.
#pragma once

#include "engine/erase/Graveyard.h"
#include "engine/support/AddressTable.h"

namespace plumb::engine {

class DoomedSet {
public:
  explicit DoomedSet(const Graveyard &graveyard) : graveyard(graveyard) {}

  /// Returns false if the op itself was doomed already.
  bool insert(Operation *op) {
    anyContainer |= op->getNumRegions() != 0;
    return ops.insert(op);
  }
  bool insert(Block *block) {
    anyContainer = true;
    return blocks.insert(block);
  }
  void erase(Operation *op) { ops.erase(op); }
  void erase(Block *block) { blocks.erase(block); }
  void prefetch(Operation *op) const { ops.prefetch(op); }
  /// A rollback buries ops and blocks with whatever is left inside them.
  void noteRollback() { anyContainer = true; }

  /// Whether the op or anything around it is doomed. Ancestors are asked each
  /// time, since a pattern may still move an op out of a doomed region.
  bool contains(Operation *op) const {
    return ops.contains(op) || graveyard.holds(op) ||
           (anyContainer && contains(op->getBlock()));
  }
  bool contains(Block *block) const {
    while (block) {
      Region *region = block->getParent();
      if (!region)
        return blocks.contains(block);
      Operation *parent = region->getParentOp();
      if (!parent)
        return graveyard.holds(block);
      if (ops.contains(parent))
        return true;
      block = parent->getBlock();
    }
    return false;
  }
  bool contains(Value value) const {
    Operation *op = definingOp(value);
    return op ? contains(op) : contains(value.getParentBlock());
  }
  /// Whether the block itself was erased, and not only an op around it.
  bool isErased(Block *block) const {
    return blocks.contains(block) || graveyard.holds(block);
  }
  bool isBuried(Block *block) const { return graveyard.holds(block); }

private:
  const Graveyard &graveyard;
  AddressSet<Operation *> ops;
  /// Doomed blocks are unlinked from their regions.
  AddressSet<Block *> blocks;
  bool anyContainer = false;
};

} // namespace plumb::engine
