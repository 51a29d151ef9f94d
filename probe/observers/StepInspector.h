// Takes a close look at the guilty step of a finding: what it does to the IR,
// and where its code is.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

namespace plumb {

class StepInspector : public PatternObserver {
public:
  StepInspector(const Finding &finding, uint64_t step);

  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void patternEnds(const Attempt &attempt) override;
  void driverEnds(const DriverCall &, Operation *) override { finishFold(); }
  void joined(OpOrBlock unit) override;
  void willDestroy(OpOrBlock doomed) override;

  StepPortrait portrait;

private:
  enum class Stage : uint8_t { Before, Running, DriverReplaces, After };

  void noteStack();
  void finish();
  void finishFold();

  uint64_t step;
  /// The line to show is where it builds this op, or makes its first edit.
  std::string wantedOp;
  bool wantsFirstEdit = false;
  /// Or else it is where it replaces its op, or makes its last edit.
  bool wantsAnyEdit = false;

  Stage stage = Stage::Before;
  /// The op that is printed, which is null once it is destroyed.
  Operation *around = nullptr;
  std::string before;
  /// With rollback on, these stay in the IR until the conversion ends.
  llvm::SmallSetVector<Operation *, 4> ended;
};

} // namespace plumb
