// Finds the patterns whose changes a driver had to undo. With rollback off, it
// could not.
#pragma once

#include "properties/patterns/Attempt.h"

namespace plumb {

class RollbackNeeds : public PatternObserver {
public:
  explicit RollbackNeeds(std::function<void(Finding)> report)
      : report(std::move(report)) {}

  bool wantsReasons() const override { return true; }
  void attemptEnds(const Attempt &attempt) override;

private:
  std::function<void(Finding)> report;
};

} // namespace plumb
