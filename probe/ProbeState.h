// What the parts of the probe share while they watch one run of a pipeline.
#pragma once

#include "probe/Ledger.h"
#include "probe/steps/StepNames.h"
#include "properties/ir/DanglingUse.h"

namespace plumb {

/// What the probe saw beside its verdicts.
struct Byproducts {
  /// How often each pattern of a conversion succeeded, and each other step.
  std::map<std::string, uint64_t> patterns, otherSteps;
  /// Departures from the erase order that the driver never promised to keep.
  uint64_t unpromised = 0;
  /// The places of two ops, where a pattern was tried on the second while one
  /// was under way on the first.
  llvm::SetVector<std::pair<Location, Location>> nestedVisits;
  /// For a second run to watch.
  UntracedChanges untraced;
  /// The verifier's, if the test may expect it. It has ended the pipeline.
  std::optional<Remark> verifierError;
};

/// An op, and the step that is being tried on it, if one is.
struct Site {
  Site() = default;
  explicit Site(Operation *op, StringRef pattern = {})
      : Site(op->getName(), op->getLoc(), pattern) {
    hasNullOperand = llvm::is_contained(op->getOperands(), Value());
  }
  Site(OperationName op, Location location, StringRef pattern)
      : pattern(pattern), op(op.getStringRef()), location(location),
        place(placeIn(location)) {}

  StringRef pattern, op;
  LocationAttr location;
  FileLineColLoc place;
  bool hasNullOperand = false;
  /// The clock may stop such a loop at any point, so this must hold all through
  /// it.
  bool mayFoldForEver = false;
  /// The step's number, if it is over.
  uint64_t pastStep = 0;
};

struct ProbeState {
  ProbeState(ProbeOptions given, Activity &activity)
      : options(std::move(given)), activity(activity),
        ledger(options, activity) {}
  ProbeState(const ProbeState &) = delete;

  /// Tells the supervisor where the worker is.
  void publish(const Site &site) const {
    activity.isFolding = site.mayFoldForEver;
    activity.pastStep = site.pastStep;
    activity.wasHandedNull = site.hasNullOperand;
    activity.pattern.assign(site.pattern);
    activity.op.assign(site.op);
    activity.file.assign(site.place ? site.place.getFilename().strref() : "");
    activity.line = site.place ? site.place.getLine() : 0;
    activity.column = site.place ? site.place.getColumn() : 0;
  }
  void tell(auto event, const auto &...arguments) const {
    for (PatternObserver *observer : options.observers)
      (observer->*event)(arguments...);
  }
  void publishInnermost() const { publish(attempt ? *attempt : anchor); }

  /// What an earlier run wants that shadow to watch.
  ArrayRef<Shadow::Id> watchedIn(uint64_t shadowNumber) const;
  /// Keeps the shadow's untraced changes for a later run. Gives a reason if one
  /// that a step made may have gone unseen.
  std::optional<Skip> noteUntraced(uint64_t shadowNumber, const Shadow &shadow);

  TrackRecords *trackRecords() {
    return options.checksIncrementally ? &records : nullptr;
  }

  ProbeOptions options;
  Activity &activity;
  Ledger ledger;
  DanglingUseChecker references;
  Byproducts byproducts;
  TrackRecords records;
  /// The innermost pass, or else empty.
  StringRef pass;
  /// The op that the pass runs on, and the innermost attempt.
  Site anchor;
  const Site *attempt = nullptr;
  /// How many are under way. They nest when a pattern starts one.
  unsigned conversions = 0;
  /// How many have been made.
  uint64_t shadows = 0;
  /// How many more ops may be copied for drivers that were given only a few.
  int64_t shadowBudget = 2'000'000;
};

/// The innermost op that holds all of `ops` and every value that they can use.
inline Operation *findScope(ArrayRef<Operation *> ops) {
  Operation *scope = ops.front();
  while (scope->getParentOp() &&
         !(scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           llvm::all_of(ops,
                        [&](Operation *op) { return scope->isAncestor(op); })))
    scope = scope->getParentOp();
  return scope;
}

} // namespace plumb
