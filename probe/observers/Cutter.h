// Lists the stretches of a run that may change the IR, and prints the IR as it
// is at the end of one.
//
// In the middle of a conversion there is no IR to print. So from the cut on all
// ops count as legal, and the driver ends with casts between old and new.
#pragma once

#include "probe/hooks/Hooks.h"
#include "probe/steps/Timeline.h"

namespace plumb {

class Cutter : public Timeline {
public:
  Cutter(Operation *root, std::optional<CutPoint> wanted,
         const PassId &outermostPass)
      : root(root), wanted(wanted), outermostPass(outermostPass) {}

  void driverBegins(const DriverCall &call) override;
  void patternBegins(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;

  std::vector<Stretch> stretches;
  std::string text;
  Cut cut;

private:
  void stretchEnds(const Stretch &stretch) override;
  Origin originOf(const Attempt &attempt) const override;

  Operation *root;
  std::optional<CutPoint> wanted;
  const PassId &outermostPass;
  /// For each attempt under way, how many stretches stay if it fails.
  SmallVector<size_t> starts;
};

} // namespace plumb
