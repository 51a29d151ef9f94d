// Applies `rollback` around each pattern of one conversion that fails.
#pragma once

#include "probe/Recorder.h"
#include "properties/contract/Shadow.h"
#include "properties/ir/Snapshot.h"

namespace plumb {

/// Where it can, it compares snapshots of the whole IR, which hold the places
/// of the driver's casts too. In large IR the shadow knows what to compare.
class UndoWatch {
public:
  /// `scope` turns null when it is destroyed. `shadow` is null for patterns
  /// that are not followed.
  UndoWatch(Operation *const &scope, Recorder &recorder, Shadow *shadow)
      : scope(scope), recorder(recorder), shadow(shadow) {}

  /// `body` is the driver's whole attempt of `pattern` on `op`.
  Verdict runAttempt(function_ref<void()> body, StringRef pattern,
                     Operation *op);

private:
  /// Attempts that failed in a row on one op. Nothing happens between them, so
  /// one snapshot serves as the end of one and the start of the next.
  struct Streak {
    Operation *op;
    std::string firstPattern;
    Snapshot state;
  };

  Snapshot takeSnapshot();

  Operation *const &scope;
  Recorder &recorder;
  Shadow *shadow;
  std::optional<Streak> streak;
  size_t lastSize = 0;
  /// How many more ops and blocks the snapshots may visit, with no shadow.
  int64_t budget = 2'000'000;
};

} // namespace plumb
