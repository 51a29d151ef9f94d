// Watches one run of the greedy or the walk driver, and applies `contract` to
// its patterns and folders.
//
// These drivers edit the IR directly, so their listener hears of each edit as
// it is made.
#pragma once

#include "probe/StepWatch.h"
#include "probe/steps/Convergence.h"
#include "properties/contract/DirectContract.h"

namespace plumb {

class RewriteWatch : public StepWatch {
public:
  /// `call` has at least one op. `next` is the pass's own listener, or null.
  RewriteWatch(ProbeState &state, const DriverCall &call,
               OpBuilder::Listener *next);

  /// What the driver is to be given.
  RewriterBase::Listener *listener() { return &tap; }
  /// `result` is the driver's.
  void finish(LogicalResult result);
  /// Whether no conversion has begun since this did.
  bool isInnermost() const { return conversions == state.conversions; }
  bool hadNulls() const { return hasNulls; }
  /// Whose code began the driver.
  Phase phaseOutside() const { return outside; }

  void beginRound();
  /// The driver is about to simplify the regions, and announces only some of
  /// that.
  void endRound();
  /// The running folder has succeeded, in place unless it `gaveResults`.
  void noteFold(bool gaveResults);
  void willErase(Operation *op);
  void joined(OpOrBlock unit);
  void willDestroy(OpOrBlock unit) override;

private:
  struct DirectListener : EditListener {
    using EditListener::EditListener;
    void notifyOperationModified(Operation *op) override;
    void notifyOperationReplaced(Operation *op, Operation *newOp) override;
    void notifyOperationReplaced(Operation *op, ValueRange values) override;
    void notifyOperationErased(Operation *op) override;
    void notifyBlockErased(Block *block) override;
    void hear(const Edit &edit) {
      static_cast<RewriteWatch &>(watch).heard(edit);
    }
  };

  void willBegin() override;
  void hasEnded(const Attempt &attempt) override;
  void heard(const Edit &edit) override;

  DirectListener tap;
  unsigned conversions;
  Phase outside;
  /// Null once it is destroyed.
  Operation *scope;
  bool checks, hasNulls = false, hasSavedCycle = false;
  size_t size = 0;
  /// Why a breach may have gone unseen.
  std::optional<Skip> gap;
  /// The shadow and its checker last for one round.
  std::optional<Shadow> shadow;
  std::optional<DirectContract> contract;
  uint64_t shadowNumber = 0;
  Convergence convergence;
};

} // namespace plumb
