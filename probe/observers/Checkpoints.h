// Hashes the IR after each stretch of a run, so that two runs show where they
// part.
#pragma once

#include "properties/contract/Attempt.h"
#include "properties/runs/Agreement.h"

namespace plumb {

class Checkpoints : public PatternObserver {
public:
  void passBegins(StringRef name, Operation *op) override;
  void passEnds() override;
  void driverBegins(const DriverCall &call) override;
  void driverEnds(const DriverCall &, Operation *) override {
    add({Origin::Driver});
  }
  void patternEnds(const Attempt &attempt) override {
    add({Origin::Step, attempt.step.ref()}, attempt.matched);
  }
  void willDestroy(OpOrBlock doomed) override {
    if (doomed == OpOrBlock(anchor))
      anchor = nullptr;
  }

  std::vector<Checkpoint> list;

private:
  void add(Origin origin, bool mayHaveChanged = true, bool endsPass = false);

  /// The op of the outermost pass.
  Operation *anchor = nullptr;
  SmallVector<StringRef> passes;
  std::optional<bool> rollback;
  /// How much more may be printed. After that, only a pass's end is looked at.
  int64_t budget = 100'000'000;
};

} // namespace plumb
