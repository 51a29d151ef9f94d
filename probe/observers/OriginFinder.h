// Finds what ran when an error in the IR appeared, and then stayed.
//
// A run is cut into *stretches*: a step, a whole conversion, or the code of a
// driver or a pass between those. Verifying after each would take quadratic
// time, so each run verifies at a few places, and narrows the range for the
// next.
#pragma once

#include "properties/contract/Attempt.h"

namespace plumb {

class OriginFinder : public PatternObserver {
public:
  /// For a dangling use, with no `error`.
  explicit OriginFinder(std::optional<VerifierError> error)
      : error(std::move(error)) {}
  /// For whatever is wrong with the op that this step is given.
  explicit OriginFinder(uint64_t fatalStep) : fatalStep(fatalStep) {}

  /// Call these around each run of the case. The second says whether another
  /// run is of use.
  void beginRun(Operation *input);
  bool endRun();
  /// Corrects the evidence of the finding, if the runs have shown its origin.
  void amend(Evidence &evidence) const;

  void passBegins(StringRef name, Operation *) override;
  void passEnds() override;
  void pipelineStops() override { isOver = true; }
  void driverBegins(const DriverCall &call) override;
  void driverEnds(const DriverCall &call, Operation *) override;
  void patternBegins(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;

private:
  struct PassRun {
    std::string name;
    std::optional<bool> rollback = {};
  };

  void beginStretch(Origin::Kind kind, const Step *step = nullptr);
  void examineVictim(const Attempt &attempt);
  bool hasError() const;

  std::optional<VerifierError> error;
  uint64_t fatalStep = 0;
  std::string victim;
  /// What is wrong at that step is a null operand.
  bool foundNull = false;

  Operation *root = nullptr;
  /// The error is absent when the first of these stretches begins, and present
  /// when the second does. That one is 0 until a run has counted them.
  uint64_t absent = 1, present = 0;
  /// The same, as this run has narrowed them.
  uint64_t lastAbsent = 0, firstPresent = 0;
  uint64_t stretches = 0;
  /// How many steps and conversions are under way. Each is one stretch.
  unsigned depth = 0;
  bool isOver = false, isKnown = false;
  SmallVector<PassRun> passes;
  /// What began at `lastAbsent`.
  Origin origin;
  PassRun originPass;
  /// In the last run: the IR before that stretch, and what became of it.
  std::optional<std::string> before;
  std::string diff;
};

} // namespace plumb
