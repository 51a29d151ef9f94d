// The cases of `fuzz --lowerings`: each program goes down a lowering path of
// its own, one pass at a time. The next pass is chosen by the ops that are
// present.
//
// A tool restarts for each set of flags, so a pass takes all the programs
// that it suits before another has its turn.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "generators/programs/Programs.h"

#include <mutex>

namespace plumb {

class PathSource {
public:
  /// Without seeds, it generates programs in these dialects. `model` has the
  /// conditions of the cases, and the flags for reading them.
  PathSource(std::vector<Lowering> lowerings, std::vector<Case> seeds,
             gen::Dialects dialects, Case model, uint64_t seed,
             uint64_t caseLimit);

  /// Jobs may call these two at the same time.
  std::optional<Case> make(uint64_t index);
  void learn(const Case &testCase, const Outcome &outcome);
  void report(Summary &summary) const;

private:
  struct Program {
    std::string text;
    /// How many passes have been tried on it, and how many have changed it.
    unsigned tried = 0, lowered = 0;
    size_t lastLowering = SIZE_MAX;
  };
  /// Returns false if no pass suits any program.
  bool beginTurn();

  std::vector<Lowering> lowerings;
  std::vector<Case> seeds;
  gen::Dialects dialects;
  Case model;
  gen::Choices choices;
  uint64_t caseLimit;

  std::mutex mutex;
  /// The programs that wait for a pass, and those that have this turn's.
  std::vector<Program> waiting, due;
  /// By the names of their cases.
  std::map<std::string, Program> running;
  Flags flags;
  std::set<size_t> unknown;
  uint64_t started = 0, steps = 0;
  unsigned longest = 0;
};

} // namespace plumb
