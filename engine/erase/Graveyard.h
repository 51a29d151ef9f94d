// Ops and blocks that have left the IR but are not yet freed.
//
// While they are kept, no new op can take their address, and a stale pointer to
// one can still be asked whether it is gone.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

class Graveyard {
public:
  Graveyard();
  Graveyard(const Graveyard &) = delete;
  ~Graveyard() { clear(); }

  /// Takes the op or block out of the IR. It stops using anything.
  void bury(Operation *op);
  void bury(Block *block);

  bool holds(Operation *op) const { return op->getBlock() == buriedOps; }
  bool holds(Block *block) const { return block->getParent() == &region; }
  Block::OpListType &ops() { return buriedOps->getOperations(); }
  auto blocks() { return llvm::drop_begin(region); }

  /// Points a doomed op's reference at a placeholder. Unlike a null one, that
  /// leaves the op fit for a listener to look at.
  void park(OpOperand &use);
  void park(BlockOperand &use) { use.set(buriedOps); }
  auto parkedEdges() { return buriedOps->getUses(); }

  /// Frees everything.
  void clear();

private:
  Region region;
  /// The region's first block. Its arguments are the placeholders.
  Block *buriedOps;
  llvm::SmallDenseMap<Type, Value> placeholders;
};

} // namespace plumb::engine
