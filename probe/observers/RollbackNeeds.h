// Finds the patterns whose changes a driver had to undo. With rollback off, it
// could not.
#pragma once

#include "properties/contract/Attempt.h"

namespace plumb {

class RollbackNeeds : public PatternObserver {
public:
  explicit RollbackNeeds(std::function<void(ContractBreach)> report)
      : report(std::move(report)) {}

  bool wantsReasons() const override { return true; }
  void attemptEnds(const Attempt &attempt) override {
    if (attempt.applied || !attempt.changedIR() || !attempt.rollback ||
        attempt.call.kind == DriverCall::Kind::Analysis)
      return;
    NeedsRollback need{attempt.matched, /*isRollbackOff=*/false};
    if (!attempt.matched)
      need.detail = attempt.reason;
    else if (!attempt.illegal.empty())
      need.detail = attempt.illegal.front().name.getStringRef();
    report({attempt.step.ref(), std::move(need)});
  }

private:
  std::function<void(ContractBreach)> report;
};

} // namespace plumb
