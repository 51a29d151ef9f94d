// Which step did what to the IR during a pass, so that a fault that shows only
// at the end can be traced.
#pragma once

#include "properties/contract/Attempt.h"
#include "properties/ir/Snapshot.h"

namespace plumb {

class ChangeLog : public PatternObserver {
public:
  void passBegins(StringRef name, Operation *) override;
  void passEnds() override { --runningPasses; }
  void driverEnds(const DriverCall &, Operation *scope) override;
  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void attemptEnds(const Attempt &attempt) override;
  void willDestroy(OpOrBlock doomed) override;
  /// The running pattern's own code has put `op` into a block, whether or not
  /// the rewriter will hear of it.
  void noteBuilt(Operation *op) { note(Change::Made, op); }

  /// A verifier may leave a cache in the IR, so this looks at it first.
  void willVerify(Operation *root);
  void forEachMade(Operation *root,
                   function_ref<void(Operation *, const Step &)> visit);

  /// `definition` defines the operand at fault, and may be null.
  Provenance provenanceOf(Operation *op, Operation *definition,
                          bool isAfterPass);

private:
  /// An op, or a symbol's name.
  using Subject = const void *;
  struct Entry {
    Subject subject;
    /// Unset if the op was destroyed. Its address may since have gone to
    /// another.
    std::optional<Change> change;
    unsigned step;
  };
  using LastSteps = llvm::SmallDenseMap<unsigned, unsigned, 2>;

  void note(Change change, Subject subject) {
    log.push_back({subject, change, open.back().first});
  }
  /// For each kind of change to `subject`, the last step that made it.
  LastSteps lastStepsOn(Subject subject);
  bool isAsConversionLeftIt(Operation *op) const;

  /// The outermost, which the passes that it runs are part of.
  StringRef pass;
  unsigned runningPasses = 0;
  std::vector<Step> steps;
  std::vector<Entry> log;
  /// What the first `indexed` entries come to.
  DenseMap<Subject, LastSteps> index;
  size_t indexed = 0;
  /// For each attempt under way, its step and where its entries start.
  SmallVector<std::pair<unsigned, size_t>> open;
  std::vector<Snapshot> afterConversions;
  std::optional<Snapshot> beforeVerifier;
  /// Some conversion replaced its own root, so there is no snapshot of it.
  bool lostScope = false;
};

} // namespace plumb
