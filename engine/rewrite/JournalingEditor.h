// The editor for rollback on. New ops, moves and modifications happen at once
// and are journaled. Replacements and erasures wait for the commit.
#pragma once

#include "engine/mapping/InverseMapping.h"
#include "engine/rewrite/Editor.h"
#include "engine/rewrite/Journal.h"

namespace plumb::engine {

class JournalingEditor final : public Editor {
public:
  explicit JournalingEditor(Workspace &space)
      : Editor(space), journal(space.listener() != nullptr),
        inverse(space.mapping()) {}

  void replaceArgument(BlockArgument from, ValueRange to,
                       const TypeConverter *converter) override;
  void eraseBlock(Block *block) override;
  void moveAllOps(Block *from, Block *to, Block::iterator before) override;
  void redirectBranches(Block *from, Block *to) override;
  void startModification(Operation *op) override {
    journal.startModification(op);
  }
  void cancelModification(Operation *op) override {
    journal.cancelModification(op);
  }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!journal.growRunBackwards(op, previous))
      Editor::notifyOperationInserted(op, previous);
  }

  void reserve(size_t ops) override {
    journal.reserve(4 * ops);
    space.mapping().reserve(2 * ops);
    space.casts().reserve(ops);
  }
  Checkpoint checkpoint() override;
  LogicalResult rollBack(const Checkpoint &point) override;
  LogicalResult commit() override;

private:
  void appendLatest(Value value, SmallVectorImpl<Value> &values) override {
    space.mapping().appendLeaves(value, values);
  }
  void appendLatestUncast(Value value, SmallVectorImpl<Value> &values) override;
  bool appendEarlier(Value value, TypeRange types,
                     SmallVectorImpl<Value> &values) override {
    return space.mapping().appendLastStageWithTypes(value, types, values);
  }
  void doReplaceOp(Operation *op, Replacements replacements,
                   LinkKind kind) override;
  void doReplaceUses(Value from, ValueRange to,
                     function_ref<bool(OpOperand &)> filter) override;
  void opInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void opModified(Operation *) override {}
  void blockInserted(Block *block, Region *previous,
                     Region::iterator previousIt) override;

  LinkId link(Value from, ValueRange to, LinkKind kind, Origin by);

  Journal journal;
  InverseMapping inverse;
};

} // namespace plumb::engine
