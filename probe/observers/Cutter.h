// Lists the stretches of a run that may change the IR, and prints the IR as it
// is at the end of one.
//
// In the middle of a conversion there is no IR to print. So from the cut on all
// ops count as legal, and the driver ends with casts between old and new.
#pragma once

#include "probe/hooks/Hooks.h"
#include "probe/records/Observations.h"

namespace plumb {

class Cutter : public PatternObserver {
public:
  Cutter(Operation *root, std::optional<CutPoint> wanted,
         const PassId &outermostPass)
      : root(root), wanted(wanted), outermostPass(outermostPass) {}

  void passBegins(StringRef name, Operation *) override;
  void passEnds() override;
  void driverBegins(const DriverCall &call) override;
  void driverEnds(const DriverCall &call, Operation *) override;
  void patternBegins(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;

  std::vector<Stretch> stretches;
  std::string text;
  Cut cut;

private:
  void endStretch(Origin origin, bool endsPass = false);
  void print();

  Operation *root;
  std::optional<CutPoint> wanted;
  const PassId &outermostPass;
  SmallVector<StringRef> passes;
  std::optional<bool> rollback;
  CutPoint now;
  /// How many steps and conversions are under way.
  unsigned depth = 0;
  /// The conversion whose steps are stretches.
  const DriverCall *conversion = nullptr;
  /// For each attempt under way, how many stretches came before it.
  SmallVector<size_t> starts;
  /// The step that has just applied. For a folder, the driver has yet to put in
  /// what it gave.
  std::optional<Origin> applied;
};

} // namespace plumb
