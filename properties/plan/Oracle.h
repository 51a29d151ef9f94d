// Holds a scenario's outcome to its plan.
#pragma once

#include "mlir/IR/OwningOpRef.h"
#include "properties/plan/Casts.h"
#include "properties/plan/PlannedOutcome.h"

namespace plumb::oracle {

class Oracle {
public:
  /// Keeps a copy of the scenario, which must keep the rules. `plan.rollback`
  /// is the mode in which it will run.
  Oracle(Operation *scenario, scn::Plan plan);
  Oracle(const Oracle &) = delete;

  /// `output` must be valid, or the IR that a failure left.
  Verdicts checkSuccess(Operation *output, Reuse reuse);
  Verdicts checkFailure(Operation *output, const Remark &error) const;
  Verdict
  checkTurns(ArrayRef<std::pair<Location, Location>> nestedVisits) const;

  /// Whether the plan leaves a driver a choice in the operands of this op of
  /// the last output that was checked.
  bool hasLooseUse(Operation *op) const { return loose.contains(op); }
  /// Whether a scenario with rollback on would do the same with it off.
  bool needsNoRollback() const;

private:
  scn::Plan plan;
  OwningOpRef<Operation *> input;
  PlannedOutcome planned;
  DenseSet<Operation *> loose;
};

} // namespace plumb::oracle
