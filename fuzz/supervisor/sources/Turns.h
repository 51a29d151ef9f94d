// A tool restarts for each set of pass flags, so those take turns.
#pragma once

#include "fuzz/supervisor/system/Clock.h"

#include <optional>
#include <vector>

namespace plumb {

class Turns {
public:
  Turns() = default;
  /// The turns are short enough for a round to fit into both limits, if they
  /// can be.
  Turns(size_t count, double seconds, uint64_t cases);

  /// Whose is the next case, unless all are exhausted. Each has a first turn.
  /// After that, each gets time in proportion to its weight, which is 0 once it
  /// is exhausted. So one whose slow case has overrun its turn waits longer.
  std::optional<size_t> next(function_ref<double(size_t)> weightOf);

private:
  std::vector<double> spent;
  double secondsOfTurn = 0, casesOfTurn = 0;
  size_t current = 0;
  Stopwatch clock;
  uint64_t taken = 0;
};

} // namespace plumb
