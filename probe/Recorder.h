// A listener that writes down a conversion's trace.
#pragma once

#include "mlir/IR/PatternMatch.h"
#include "properties/listener/Trace.h"

namespace plumb {

class Recorder : public RewriterBase::ForwardingListener {
public:
  /// Takes stock of the IR under `roots`. `next` may be null.
  Recorder(ArrayRef<Operation *> roots, OpBuilder::Listener *next);

  const Trace &trace() const { return recorded; }
  /// The names of the patterns that succeeded, once for each time.
  ArrayRef<StringRef> appliedPatterns() const { return applied; }

  /// Whether the last pattern to end has failed. Asking forgets the answer.
  bool takePatternFailure() { return std::exchange(patternFailed, false); }

  /// Looks at what became of the IR, which now lies under `roots`.
  void finish(ArrayRef<Operation *> roots);

  /// A caller, and no driver, chose to erase this with all that is inside.
  void willEraseWhole(OpOrBlock unit) {
    auto *op = dyn_cast<Operation *>(unit);
    chosen.push_back(op ? idOf(op) : idOf(cast<Block *>(unit)));
    recorded.entities[chosen.back()].replaced = true;
  }
  /// A pattern may destroy one on its own.
  void willDestroy(OpOrBlock unit, bool insidePattern);

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousIt) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *newOp) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override;

private:
  EntityId idOf(Operation *op);
  EntityId idOf(Block *block);
  EntityId definerOf(Value value);
  template <typename Unit>
  Entity &entity(Unit *unit) {
    EntityId id = idOf(unit);
    return recorded.entities[id];
  }
  template <typename Unit>
  Entity &announced(Unit *unit) {
    Entity &subject = entity(unit);
    subject.announcedAfterErasure |= subject.erasure.has_value();
    return subject;
  }
  template <typename Unit>
  void takeStock(Unit *unit, void *parent, uint64_t contents);
  template <typename Unit>
  void decideFate(Unit *unit, void *parent, uint64_t contents,
                  bool comesWithParent);
  bool remains(OpOrBlock unit) const;
  bool isInsideReplacedOp(Block *block);
  bool isFree(Operation *op) const;
  void appendRemainingUsers(ValueRange values, Erasure &erasure);
  std::optional<EntityId> findFreeSuccessor(Operation *terminator);
  void add(Erasure erasure);

  struct Start {
    void *parent;
    uint64_t contents;
  };

  Trace recorded;
  /// By entity, for those that existed at the start.
  std::vector<Start> starts;
  SmallVector<EntityId> chosen;
  bool patternFailed = false;
  UnitMap<EntityId> ids;
  std::vector<StringRef> applied;
};

} // namespace plumb
