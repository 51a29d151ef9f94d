// Says why a conversion failed, and why casts are left, as trees.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

namespace plumb {

class Explainer : public PatternObserver {
public:
  /// `root` is the input.
  explicit Explainer(Operation *root);

  bool wantsReasons() const override { return true; }
  void driverBegins(const DriverCall &call) override;
  void driverEnds(const DriverCall &call, Operation *scope) override;
  void patternBegins(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;
  void willDestroy(OpOrBlock doomed) override;

  /// `root` is what the pipeline left, or null if that is unsafe to read.
  Explanation finish(Operation *root, bool succeeded);

private:
  struct Tree {
    Remark remark;
    std::vector<Tree> children = {};
  };
  /// An op that is not legal, and the attempts on it so far.
  struct Record {
    Tree tree;
    /// The patterns for it that have not been tried, as they would be shown.
    SmallVector<std::pair<StringRef, std::string>> untried;

    Tree conclude() const;
  };
  struct Conversion {
    const DriverCall *call;
    /// A pattern may move ops out of those that the driver was given.
    llvm::SmallSetVector<Operation *, 1> outermost = {};
  };
  struct Open {
    /// The types at the root that the pattern's converter refuses.
    std::vector<Tree> refusedTypes;
    DenseMap<Operation *, Record> newOps;
  };

  Record describe(Operation *op, const DriverCall &call) const;
  Record &recordOf(Operation *op, const DriverCall &call);
  void explainError(Diagnostic &error);
  Tree explainCast(Operation *cast, Operation *user) const;
  void flatten(const Tree &tree, unsigned depth);

  SmallVector<Conversion> conversions;
  SmallVector<Open> open;
  /// For the ops of this conversion that no pattern has made.
  DenseMap<Operation *, Record> records;
  /// Why each op beside a cast is as it is.
  DenseMap<Operation *, Tree> histories;
  DenseSet<Operation *> castsOfInput;
  bool castFailed = false;
  Explanation explanation;
  ScopedDiagnosticHandler errors;
};

} // namespace plumb
