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
  llvm::Error run();

  /// Bad input that did not stop the night.
  std::vector<Remark> errors;

private:
  struct Part {
    llvm::StringRef name;
    Fuzzer fuzz;
    bool hasRunOut = false;
  };

  bool wants(llvm::StringRef part) const;
  bool runsScenarios() const;
  std::vector<Part> chooseParts() const;
  RunSettings settingsFor(llvm::StringRef part) const;
  llvm::Error replayCorpus(bool isLastPart);
  llvm::Error fuzzInTurns(std::vector<Part> parts);
  llvm::Error runSlice(Part &part, uint64_t seed, double seconds);
  llvm::Error reduceLeftovers(double seconds);
  llvm::Error keep(llvm::StringRef part, const Summary &summary);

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
