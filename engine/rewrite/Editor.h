// Carries out what patterns ask of the rewriter.
//
// There are two editors. With rollback on, JournalingEditor delays what it
// could not undo. With rollback off, DirectEditor does everything at once.
#pragma once

#include "engine/rewrite/ConvertedTypes.h"
#include "engine/rewrite/Workspace.h"

namespace plumb::engine {

struct Checkpoint {
  size_t journal = 0;
  LinkId links = 0;
  size_t casts = 0;
  size_t touched = 0;
  uint64_t edits = 0;
};

/// An op that a pattern created or modified, and that must now be legalized.
using TouchedOp = llvm::PointerIntPair<Operation *, 1, /*created*/ bool>;

class Editor : public RewriterBase::Listener {
public:
  /// Gives the values that replace one result.
  using Replacements = function_ref<ValueRange(unsigned)>;

  explicit Editor(Workspace &space) : space(space) {}

  /// Appends what the running pattern sees in place of `value`, casting it to
  /// the converter's types if need be. `user` is null outside of an adaptor.
  LogicalResult remap(Value value, Operation *user,
                      SmallVectorImpl<Value> &seen);

  void replaceOp(Operation *op, size_t count, Replacements replacements);
  void eraseOp(Operation *op);
  void replaceUses(Value from, ValueRange to,
                   function_ref<bool(OpOperand &)> filter = nullptr);
  /// For an argument of a block that is about to be erased.
  virtual void replaceArgument(BlockArgument from, ValueRange to,
                               const TypeConverter *converter) = 0;
  virtual void eraseBlock(Block *block) = 0;
  virtual void moveAllOps(Block *from, Block *to, Block::iterator before) = 0;
  virtual void redirectBranches(Block *from, Block *to) = 0;
  virtual void startModification(Operation *op) = 0;
  virtual void cancelModification(Operation *op) = 0;
  void finalizeModification(Operation *op);

  /// Whether `value` is, or will turn into, one of the op's own results.
  bool leadsBackTo(Operation *op, Value value);
  bool isErased(Operation *op) const { return space.doomed().contains(op); }

  /// Room that is never touched costs nothing, and growing an array costs much.
  virtual void reserve(size_t /*ops*/) {}
  virtual Checkpoint checkpoint();
  /// Takes back all since `point`. Fails if that takes rollback and it is off.
  virtual LogicalResult rollBack(const Checkpoint &point) = 0;
  /// Called when a pattern has returned, whatever the result.
  virtual void endPattern(const Checkpoint &) {}
  /// Called between top-level ops, when no pattern holds a pointer into the IR.
  virtual void endStep(function_ref<void(Operation *)> /*willFree*/) {}
  /// Completes the edits of a conversion that succeeded.
  virtual LogicalResult commit() = 0;

  /// Reports that the running pattern broke the rewriter's rules, which ends
  /// the conversion.
  InFlightDiagnostic reportViolation(Location loc);
  bool hasViolation() const { return violated; }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousIt) final;
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> reason) final;

  Workspace &workspace() const { return space; }

  /// Who is making the changes.
  const Origin &currentOrigin() const { return origin; }
  /// `setOrigin` and `setConverter` return what they replace.
  Origin setOrigin(Origin next) { return std::exchange(origin, next); }
  const TypeConverter *setConverter(const TypeConverter *converter) {
    return std::exchange(origin.converter, converter);
  }

  /// A stack: each pattern's ops stand above those of the patterns around it.
  ArrayRef<TouchedOp> touchedOps() const { return touched; }
  void truncateTouched(size_t count) { touched.resize(count); }

  /// Runs `legalize` while the running pattern waits. Returns what has become
  /// of that pattern's insertion point.
  OpBuilder::InsertPoint suspendPattern(OpBuilder::InsertPoint point,
                                        function_ref<void()> legalize);
  bool hasSuspendedPattern() const { return !suspendedPatterns.empty(); }

protected:
  /// Appends the values that now stand for `value`.
  virtual void appendLatest(Value value, SmallVectorImpl<Value> &values) = 0;
  /// As `appendLatest`, but stops short of target casts.
  virtual void appendLatestUncast(Value value,
                                  SmallVectorImpl<Value> &values) = 0;
  /// Appends the last values that stood for `value` and had these types.
  virtual bool appendEarlier(Value value, TypeRange types,
                             SmallVectorImpl<Value> &values) = 0;
  virtual void doReplaceOp(Operation *op, Replacements replacements,
                           LinkKind kind) = 0;
  virtual void doReplaceUses(Value from, ValueRange to,
                             function_ref<bool(OpOperand &)> filter) = 0;
  virtual void opInserted(Operation *op, OpBuilder::InsertPoint previous) = 0;
  virtual void opModified(Operation *op) = 0;
  virtual void blockInserted(Block *block, Region *previous,
                             Region::iterator previousIt) = 0;

  /// Whether `values` are all results of one of the engine's target casts.
  bool areTargetCastResults(ValueRange values);

  Workspace &space;
  Origin origin;
  ConvertedTypes convertedTypes;
  SmallVector<TouchedOp, 16> touched;
  /// Counts the running pattern's edits.
  uint64_t edits = 0;
  /// The insertion points of the patterns that wait for a nested `legalize`.
  SmallVector<OpBuilder::InsertPoint> suspendedPatterns;
  bool violated = false;
};

} // namespace plumb::engine
