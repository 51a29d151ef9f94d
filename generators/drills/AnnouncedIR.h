// A listener that keeps its own picture of the IR, from the announcements
// alone.

#pragma once

#include "generators/drills/Drill.h"

#include "mlir/IR/PatternMatch.h"

namespace plumb::drill {

class AnnouncedIR : public RewriterBase::Listener {
public:
  AnnouncedIR(Drill &drill, Operation *root);

  /// Expects the IR to be what the announcements have made of it.
  void compare();

private:
  struct Picture {
    Block *block;
    SmallVector<Value> operands;
    DictionaryAttr attributes;

    bool operator==(const Picture &) const = default;
  };

  static Picture pictureOf(Operation *op);

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

  Drill &drill;
  Operation *root;
  DenseMap<Operation *, Picture> ops;
  DenseMap<Block *, Region *> blocks;
};

} // namespace plumb::drill
