// contract, in a conversion: a pattern keeps the rewriter's rules.
//
// It makes every change through the rewriter, ends each modification that it
// starts, and builds with no null type or value. It replaces each result and
// each block argument, and only once, and erases nothing that stays in use. It
// reports success only after a change, and with rollback off it fails only
// before the first.
#pragma once

#include "properties/contract/LiveErasures.h"
#include "properties/contract/Shadow.h"

namespace plumb {

/// Watches one conversion.
class ContractChecker : public PatternObserver {
public:
  /// Called at once, since a crash often follows. What is tolerated is no
  /// finding, but would explain that crash.
  using Reporter = std::function<void(SpottedBreach, bool isTolerated)>;

  ContractChecker(Shadow &shadow, const Phase &phase,
                  CallStack (*captureStack)(), Reporter report)
      : shadow(shadow), phase(phase), captureStack(captureStack),
        report(std::move(report)), erasures(captureStack) {}

  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void patternResumes(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;
  void castBuilt(Operation *cast) override { erasures.castBuilt(cast); }
  void willDestroy(OpOrBlock doomed) override;

  /// For the end of a conversion that was not rolled back.
  std::optional<SpottedBreach> checkErasures(Operation *scope) const {
    return erasures.check(scope);
  }

  /// The last step that made a change which cannot be undone.
  const std::optional<StepRef> &lastUnannounced() const { return unannounced; }

private:
  /// A modification that has been started.
  struct Modification {
    const Attempt *attempt;
    Operation *op;
    OperationName name;
  };

  void focus(const Attempt &attempt, Operation *root);
  void checkArguments(const Attempt &attempt, const Edit &edit);
  void checkRegionLasts(const Attempt &attempt, const Edit &edit);
  void followModifications(const Attempt &attempt, const Edit &edit);
  void checkChange(const std::optional<Shadow::Difference> &difference,
                   bool isHappeningNow = false);
  void breach(const Attempt &attempt, Breach breach, bool isHappeningNow);

  Shadow &shadow;
  const Phase &phase;
  CallStack (*captureStack)();
  Reporter report;
  LiveErasures erasures;
  SmallVector<Modification> modifications;
  std::optional<StepRef> unannounced;
  /// The pattern whose code is running.
  const Attempt *running = nullptr;
  bool wentBehindTheBack = false;
  /// A region of no op, whose signatures that pattern has asked to convert.
  Region *convertedApart = nullptr;
};

} // namespace plumb
