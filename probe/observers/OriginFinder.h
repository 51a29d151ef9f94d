// Finds what ran when an error in the IR appeared, and then stayed.
//
// Verifying after each stretch would take quadratic time, so each run verifies
// at a few places, and narrows the range for the next.
#pragma once

#include "probe/steps/Timeline.h"
#include "properties/runs/Bisection.h"

namespace plumb {

class OriginFinder : public Timeline {
public:
  /// For a dangling use, with no `error`.
  explicit OriginFinder(std::optional<VerifierError> error)
      : error(std::move(error)) {}
  /// For whatever is wrong with the op that this step is given.
  explicit OriginFinder(uint64_t fatalStep) : fatalStep(fatalStep) {}

  void beginRun(Operation *input);
  /// Returns whether another run is of use.
  bool endRun();
  /// Corrects the evidence of the finding, if the runs have shown its origin.
  void amend(Evidence &evidence) const;

  void pipelineStops() override { isOver = true; }
  void patternBegins(const Attempt &attempt) override;

private:
  void stretchEnds(const Stretch &stretch) override;
  bool hasError() const;

  std::optional<VerifierError> error;
  uint64_t fatalStep = 0;
  /// The pattern of the fatal step, unless it was given a null operand.
  std::string victim;
  bool foundNull = false;
  /// Unset until a run has counted the stretches.
  std::optional<Bisection> search;

  Operation *root = nullptr;
  ptrdiff_t count = 0;
  /// The stretches after which this run verifies. The last run has none, and
  /// prints the IR around the guilty stretch.
  std::vector<ptrdiff_t> samples;
  bool isOver = false;
  std::optional<Stretch> guilty;
  std::string before, diff;
};

} // namespace plumb
