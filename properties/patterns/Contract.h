// contract: a pattern keeps the rewriter's rules.
//
// It makes every change through the rewriter, and builds with no null type or
// value. It replaces each result and each block argument, and erases nothing
// that stays in use. It reports success only after a change, and with rollback
// off it fails only before the first.
#pragma once

#include "properties/Activity.h"
#include "properties/patterns/Inventory.h"
#include "properties/patterns/LiveErasures.h"

namespace plumb {

inline constexpr StringLiteral behindTheRewriter = "behind-the-rewriter";

/// Watches one conversion.
class ContractChecker : public PatternObserver {
public:
  /// Called at once, since a crash often follows. What is tolerated is no
  /// finding, but would explain that crash.
  using Reporter = std::function<void(Finding, bool isTolerated)>;

  /// `scope` holds all that the patterns may touch, or is null.
  ContractChecker(Operation *scope, const Activity &activity, Reporter report)
      : scope(scope), activity(activity), report(std::move(report)) {}

  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void patternResumes(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;
  void castBuilt(Operation *cast) override { erasures.castBuilt(cast); }
  void willDestroy(Operation *op) override;
  void willDestroy(Block *block) override;

  /// For the end of a conversion that was not rolled back.
  void checkErasures();

  /// The last pattern that made a change which cannot be undone.
  std::optional<Author> lastBehindTheBack;
  /// Whether each pattern was compared with the whole IR.
  bool sawEverything() const { return scope && budget >= 0; }

private:
  void takeStock(Operation *root);
  void checkArguments(const Attempt &attempt, const Edit &edit);
  void checkRegionLasts(const Attempt &attempt, const Edit &edit);
  void checkChange(const std::optional<UnannouncedChange> &change,
                   bool isHappeningNow = false);
  void breach(const Author &author, StringRef kind, const std::string &message,
              bool isHappeningNow);

  Operation *scope;
  const Activity &activity;
  Reporter report;
  Inventory inventory;
  LiveErasures erasures;
  /// The pattern whose code is running.
  const Attempt *running = nullptr;
  bool wentBehindTheBack = false;
  /// A region of no op, whose signatures that pattern has asked to convert.
  Region *convertedApart = nullptr;
  /// How many more ops and blocks the inventories may visit.
  int64_t budget = 4'000'000;
};

} // namespace plumb
