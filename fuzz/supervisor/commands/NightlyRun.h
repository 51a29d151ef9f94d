// One night's work. It goes in slices. The state is saved after each, and
// with each new fault.
#pragma once

#include "fuzz/supervisor/commands/Fuzz.h"
#include "fuzz/supervisor/history/StateFolder.h"

namespace plumb {

inline constexpr double secondsOfNight = 8 * 3600;

class NightlyRun {
public:
  NightlyRun(const Invocation &invocation, const Tool &tool,
             RunSettings settings, StateFolder &state);

  /// Leaves the night to be finished. On an error, the saved state is whole.
  Error run();

  /// Bad input that did not stop the night.
  std::vector<Remark> errors;

private:
  struct Part {
    StringRef name;
    Fuzzer fuzz;
    bool hasRunOut = false;
  };

  bool wants(StringRef part) const;
  bool runsScenarios() const;
  std::vector<Part> chooseParts() const;
  RunSettings settingsFor(StringRef part) const;
  Error replayCorpus(bool isLastPart);
  Error fuzzInTurns(std::vector<Part> parts);
  Error runSlice(Part &part, uint64_t seed, double seconds);
  Error reduceLeftovers(double seconds);
  Error keep(StringRef part, const Summary &summary);

  const Invocation &invocation;
  const Tool &tool;
  RunSettings settings;
  StateFolder &state;
  History &history;
  Stopwatch clock;
  /// What --require asks about, of all the parts.
  Summary covered;
  /// The leftovers that have had their try tonight.
  std::set<FaultId> retried;
};

} // namespace plumb
