// The cases of `fuzz -- PASS-FLAGS`: generated programs. The first are by turns
// on scalars and on tensors, and those that the flags change decide the later
// shares.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/sources/Turns.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "generators/programs/Programs.h"

#include <mutex>

namespace plumb {

/// The dialects that programs may use under these flags.
Expected<gen::Dialects> findDialects(const Tool &tool, const Flags &flags);

class ProgramSource {
public:
  /// The models give the flags and the conditions of the cases. Those with the
  /// same flags stand together. Flags from a RUN line are given up if they do
  /// nothing to the first programs.
  ProgramSource(ArrayRef<Case> models, gen::Dialects dialects, uint64_t seed,
                const Tool &tool, const RunSettings &settings);

  /// Jobs may call these two at the same time.
  std::optional<Case> make(uint64_t seed, uint64_t index);
  void learn(const Case &testCase, const Outcome &outcome);

  /// Says how many results could not be compared.
  void report(Summary &summary);

private:
  /// One set of pass flags.
  struct Target {
    std::vector<Case> models;
    uint64_t made = 0;
    /// Of the first programs: how many have run, and how many were changed, on
    /// scalars and on tensors.
    uint64_t tried = 0;
    std::array<uint64_t, 2> changed = {};

    uint64_t firstCount() const { return 40 * models.size(); }
    bool isExhausted() const {
      return models.front().isFromRunLine() && tried >= firstCount() &&
             changed[0] + changed[1] == 0;
    }
  };

  std::mutex mutex;
  std::vector<Target> targets;
  /// The names of the first programs that are running.
  std::set<std::string> firstRunning;
  Capabilities can;
  uint64_t shards;
  /// How many the passes have left as they were, since the last report.
  uint64_t unchanged = 0;
  Turns turns;
  gen::Dialects dialects;
};

} // namespace plumb
