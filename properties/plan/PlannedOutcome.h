// legal, for a scenario: it succeeds or fails as its plan says.
//
// It must fail if the driver has to visit an op that is stuck. It may fail if
// the driver is free to visit one, or for want of a cast that the plan forbids.
// Otherwise it must succeed. An analysis marks the ops that are not stuck.
//
// An op is legalized in its turn, unless an op around it asks for that earlier.
// Replacing a use, in particular, does not bring its owner forward.
#pragma once

#include "properties/ir/Checker.h"
#include "properties/plan/Script.h"

namespace plumb::oracle {

class PlannedOutcome {
public:
  /// `input` must outlive this.
  PlannedOutcome(Operation *input, const scn::Plan &plan);

  bool hasStuckOp() const { return mayFail; }
  Verdict checkFailure(const Remark &error) const;
  Verdict checkSuccess(Operation *output) const;
  /// A pattern was tried on `inner` while one was under way on `outer`.
  Verdict checkTurn(Location outer, Location inner) const;

private:
  enum class Visit : uint8_t { Never, Maybe, Surely };

  /// `inTurn` says that no op around this one has steps. Returns whether it or
  /// an op inside is stuck.
  bool consider(Operation *op, Visit visit, bool inTurn, bool underEagerOp);

  const scn::Plan &plan;
  DenseMap<Location, Operation *> ops;
  Operation *surelyStuck = nullptr;
  bool mayFail = false;
  /// What an analysis must say, where the plan settles it.
  DenseMap<Location, bool> legalizable;
};

} // namespace plumb::oracle
