// The editor for rollback off. Every edit happens at once. Where a replacement
// changes a type, a source cast keeps the old users valid, and later patterns
// look through it.
#pragma once

#include "engine/rewrite/Editor.h"

namespace plumb::engine {

class DirectEditor final : public Editor {
public:
  using Editor::Editor;

  void replaceArgument(BlockArgument from, ValueRange to,
                       const TypeConverter *converter) override;
  void eraseBlock(Block *block) override;
  void moveAllOps(Block *from, Block *to, Block::iterator before) override;
  void redirectBranches(Block *from, Block *to) override {
    from->replaceAllUsesWith(to);
  }
  void startModification(Operation *) override {}
  void cancelModification(Operation *) override {}
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    // Splitting a block moves each op behind the split.
    if (previous.isSet() && !space.listener())
      ++edits;
    else
      Editor::notifyOperationInserted(op, previous);
  }

  LogicalResult rollBack(const Checkpoint &point) override;
  void endPattern(const Checkpoint &point) override;
  void endStep(function_ref<void(Operation *)> willFree) override;
  LogicalResult commit() override;

private:
  void appendLatest(Value value, SmallVectorImpl<Value> &values) override {
    appendLatestUncast(value, values);
  }
  void appendLatestUncast(Value value, SmallVectorImpl<Value> &values) override;
  bool appendEarlier(Value value, TypeRange types,
                     SmallVectorImpl<Value> &values) override;
  void doReplaceOp(Operation *op, Replacements replacements,
                   LinkKind kind) override;
  void doReplaceUses(Value from, ValueRange to,
                     function_ref<bool(OpOperand &)> filter) override;
  void opInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void opModified(Operation *op) override;
  void blockInserted(Block *block, Region *previous,
                     Region::iterator previousIt) override;

  /// Appends the last stage that `accept`s, looking back through casts.
  bool appendLastStageIf(Value value, size_t mostCasts,
                         function_ref<bool(ValueRange)> accept,
                         SmallVectorImpl<Value> &values);
  /// The value of `from`'s type that its users get in its place.
  Value finalValueFor(Value from, ValueRange to, const CastReason &reason,
                      OpBuilder::InsertPoint fallback);
  /// Like `finalValueFor`, for a value that is about to go. Null if it is
  /// unused.
  Value retire(Value from, ValueRange to, LinkKind kind, Origin by);

  /// The block that took the ops of the one that is being replaced.
  Block *lastFilled = nullptr;
  /// Values in graph regions that kept the users ahead of their replacement.
  /// Should one be erased, those users get the replacement after all.
  llvm::SmallDenseMap<Value, Value> partlyReplaced;
};

} // namespace plumb::engine
