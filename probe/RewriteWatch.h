// Watches one run of the greedy or the walk driver, and applies `contract` to
// its patterns and folders.
//
// These drivers edit the IR directly, so their listener hears of each edit as
// it is made.
#pragma once

#include "probe/ProbeState.h"
#include "probe/steps/Convergence.h"
#include "properties/contract/DirectContract.h"

namespace plumb {

class RewriteWatch : public RewriterBase::ForwardingListener {
public:
  /// `call` has at least one op. `next` is the pass's own listener, or null.
  RewriteWatch(ProbeState &state, const DriverCall &call,
               OpBuilder::Listener *next);
  RewriteWatch(const RewriteWatch &) = delete;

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

  /// `body` is the driver's attempt of the pattern, and calls `endPattern` as
  /// soon as that has returned.
  void runPattern(function_ref<void()> body, const Pattern &pattern,
                  Operation *op);
  void endPattern(bool matched);
  LogicalResult runFold(const Step &step, Operation *op,
                        const SmallVectorImpl<OpFoldResult> &results,
                        function_ref<LogicalResult()> fold);
  void willErase(Operation *op);
  void joined(OpOrBlock unit);
  void willDestroy(OpOrBlock unit);

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousIt) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *newOp) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> reason) override;

private:
  void beginStep(const Step &step, Operation *op);
  void endStep(bool matched);
  void prepareContract();
  void record(const Edit &edit);
  void recordReplacement(Operation *op, ValueRange values);
  void forEachObserver(function_ref<void(PatternObserver &)> tell);

  ProbeState &state;
  const DriverCall &call;
  unsigned conversions;
  Phase outside;
  /// Null once it is destroyed.
  Operation *scope;
  bool checks, hasNulls = false, wantsReasons = false;
  size_t size = 0;
  /// Why a breach may have gone unseen.
  std::optional<Skip> gap;

  /// These two last for one round.
  std::optional<Shadow> shadow;
  std::optional<DirectContract> contract;
  uint64_t shadowNumber = 0;
  std::optional<Attempt> attempt;
  Convergence convergence;
  bool hasSavedCycle = false;
};

} // namespace plumb
