// The cases of `fuzz -- PASS-FLAGS`: generated programs. The text of each
// depends only on the seed and its index.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/sources/Turns.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "generators/programs/Programs.h"

#include <mutex>

namespace plumb {

class ProgramSource {
public:
  /// The models give the flags and the conditions of the cases. Those with the
  /// same flags stand together. Flags from a RUN line are given up if they do
  /// nothing to the first programs.
  ProgramSource(ArrayRef<Case> models, uint64_t seed,
                const RunSettings &settings);

  /// Programs use only the dialects that the tool has.
  Error findDialects(const Tool &tool);

  /// Jobs may call these two at the same time.
  std::optional<Case> make(uint64_t seed, uint64_t index);
  void learn(const Case &testCase, const Outcome &outcome);

  /// Says how many results could not be compared.
  void report(Summary &summary) const;

private:
  /// One set of pass flags.
  struct Target {
    std::vector<Case> models;
    uint64_t tried = 0;
    bool hasEffect = false;

    bool isExhausted() const {
      constexpr uint64_t mostIdle = 20;
      return models.front().isFromRunLine() && !hasEffect && tried >= mostIdle;
    }
  };

  std::mutex mutex;
  std::vector<Target> targets;
  Turns turns;
  gen::Dialects dialects;
};

} // namespace plumb
