// Takes down the checkers' verdicts, each violation with the evidence that
// blame will need.
#pragma once

#include "probe/ChangeLog.h"
#include "probe/ProbeOptions.h"
#include "properties/contract/LiveErasures.h"
#include "llvm/ADT/StringSet.h"

namespace plumb {

class Ledger {
public:
  Ledger(const ProbeOptions &options, const Activity &activity)
      : options(options), activity(activity) {}

  /// A pass other than the last one begins.
  void beginPass();
  /// The pass has run patterns that were not followed.
  void noteMissedPatterns() { missedPatterns = true; }

  /// Each verdict is about the pass that ran last.
  void record(Property property, Verdict verdict, const Scene &scene = {});
  void record(const Verdicts &verdicts);
  /// For IR that is still as the checker saw it.
  void recordAboutIR(Property property, OpVerdict verdict, bool isAfterPass);
  /// What is tolerated is no finding, but would explain a later one.
  void recordBreach(SpottedBreach spotted, bool isTolerated);
  /// The steps that a greedy driver keeps repeating, in case it never ends.
  void noteCycle(std::vector<StepRef> steps);
  /// The running step has built an op with a builder that has this listener.
  void noteListener(const OpBuilder::Listener *foreign) {
    listener = foreign ? classOf(*foreign) : nullptr;
  }
  void skip(ArrayRef<Property> properties, Skip reason) {
    kept.skip(properties, reason);
  }

  const Verdicts &verdicts() const { return kept; }
  /// Whether the IR is not what a correct driver and pass would have left.
  bool isAfterDamagingBreach() const {
    return earlierBreach && earlierBreach->damagesIR();
  }
  bool foundDamage() const { return damaged; }
  /// Whether the IR is too damaged to print, to transform or to destroy.
  bool foundDanglingUse() const { return dangling; }

  /// The log observes the patterns.
  ChangeLog &changeLog() { return changes; }

private:
  void keep(Finding finding);
  void save() const;
  /// By the Itanium ABI, an object starts with its class's table.
  static const void *classOf(const OpBuilder::Listener &object) {
    return *reinterpret_cast<const void *const *>(&object);
  }

  const ProbeOptions &options;
  const Activity &activity;
  ChangeLog changes;
  Verdicts kept;
  /// What tells the findings so far apart.
  llvm::StringSet<> seen;
  std::optional<ContractBreach> earlierBreach;
  std::vector<StepRef> cycle;
  const void *listener = nullptr;
  bool missedPatterns = false, damaged = false, dangling = false;
};

} // namespace plumb
