// The cases of `fuzz -- PASS-FLAGS`: generated programs. Every other one is on
// tensors, until the flags have shown that they work on only one of the two
// kinds.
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
                const RunSettings &settings);

  /// Jobs may call these two at the same time.
  std::optional<Case> make(uint64_t seed, uint64_t index);
  void learn(const Case &testCase, const Outcome &outcome);

  /// Says how many results could not be compared.
  void report(Summary &summary) const;

private:
  /// One set of pass flags.
  struct Target {
    std::vector<Case> models;
    /// For programs on scalars, and for those on tensors.
    std::array<uint64_t, 2> tried = {};
    std::array<bool, 2> hasEffect = {};

    bool isIdle(bool onTensors) const {
      constexpr uint64_t mostIdle = 20;
      return !hasEffect[onTensors] && tried[onTensors] >= mostIdle;
    }
    bool isExhausted() const {
      return models.front().isFromRunLine() && isIdle(false) &&
             !hasEffect[true];
    }
  };

  std::mutex mutex;
  std::vector<Target> targets;
  Turns turns;
  gen::Dialects dialects;
};

} // namespace plumb
