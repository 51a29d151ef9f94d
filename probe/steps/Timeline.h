// Cuts a run into *stretches*: a step, a whole conversion, or the code of a
// driver, a transform op or a pass between two such. The IR is whole at the end
// of each.
//
// The steps of a conversion are stretches too, but inside of that one, where
// the IR is half converted.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

namespace plumb {

class Timeline : public PatternObserver {
public:
  void passBegins(StringRef name, Operation *) override;
  void passEnds() override;
  void transformBegins(const Step &step) override;
  void transformEnds() override;
  void driverBegins(const DriverCall &call) override;
  void driverEnds(const DriverCall &call, Operation *) override;
  void patternBegins(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;

protected:
  virtual void stretchEnds(const Stretch &stretch) = 0;
  virtual Origin originOf(const Attempt &attempt) const {
    return {Origin::Step, attempt.step.ref()};
  }

  struct RunningPass {
    StringRef name;
    std::optional<bool> rollback = {};
    /// While one runs, what the pass does is its doing.
    std::vector<StepRef> transforms = {};
  };

  SmallVector<RunningPass> passes;
  CutPoint now;
  /// How many steps and conversions are under way.
  unsigned depth = 0;
  /// The conversion whose steps are stretches.
  const DriverCall *conversion = nullptr;

private:
  void end(Stretch stretch);
  /// Ends a stretch at a point that each run of the case has alike.
  void endAtEvent(Origin::Kind kind, bool endsPass = false);

  /// The step that has just returned. For a folder, the driver has yet to put
  /// in what it gave.
  std::optional<Origin> returned;
};

} // namespace plumb
