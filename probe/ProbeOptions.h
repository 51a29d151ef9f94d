// How the probe is to watch one run of a pipeline.
#pragma once

#include "probe/hooks/Hooks.h"
#include "probe/records/Activity.h"
#include "probe/records/Observations.h"
#include "properties/contract/Shadow.h"

namespace plumb {

struct ProbeOptions {
  /// Attach no listener and follow no step, since that can change what a driver
  /// does.
  bool bare = false;
  bool verifies = true;
  /// The case is a test of an error, which may well be the verifier's.
  bool expectsErrors = false;
  /// The engine promises the whole erase order even with rollback on. MLIR's
  /// other ways to erase are no business of its, and are then not watched.
  bool onEngine = false;
  /// The patterns are a scenario's. They make every change through the
  /// rewriter, so one that goes unannounced is the driver's omission.
  bool patternsUseRewriter = false;
  /// Whether to see what each pattern and folder does.
  bool followsSteps = false;
  /// Whether to check anything, or only tell the observers.
  bool checks = true;
  /// Verify the ops that patterns made one by one first, so that a verifier
  /// that crashes names the pattern.
  bool verifiesEachOp = false;
  /// The run is a whole compiler's pipeline, with someone waiting for it. What
  /// a cheap look may miss is left to a second run, or to the next pass's
  /// check.
  bool checksIncrementally = false;
  /// Fail this pattern after it has succeeded for the `failAt`th time, and
  /// check only that its changes are undone.
  std::string failPattern = {};
  unsigned failAt = 0;
  /// Give the greedy driver many more rounds than a pass asks for.
  bool extendsIterations = false;
  /// The steps after this one decline without running, and no pass begins.
  uint64_t lastStep = UINT64_MAX;
  /// Once this is made, no pass begins.
  Cut *cut = nullptr;
  /// What an earlier run of the case saw change, with no known author.
  UntracedChanges watched = {};
  SmallVector<PatternObserver *> observers = {};
  /// Called whenever a crash may follow.
  std::function<void(const Salvage &)> save = {};
};

} // namespace plumb
