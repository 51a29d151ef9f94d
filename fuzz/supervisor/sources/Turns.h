// A tool is started for each set of pass flags, so those take turns.
#pragma once

#include "fuzz/supervisor/system/Clock.h"

#include <optional>
#include <vector>

namespace plumb {

class Turns {
public:
  Turns() = default;
  /// The turns are short enough for a round to fit into both limits, if they
  /// can be, and are longer for those with more weight.
  Turns(std::vector<double> weights, double seconds, uint64_t cases);

  /// Whose is the next case, unless all are exhausted.
  std::optional<size_t> next(function_ref<bool(size_t)> isExhausted);

private:
  /// The mean of the weights is 1.
  std::vector<double> weights;
  double meanSeconds = 0, meanCases = 0;
  size_t current = 0;
  Stopwatch clock;
  uint64_t taken = 0;
};

} // namespace plumb
