#include "fuzz/supervisor/sources/Turns.h"

#include <algorithm>
#include <cmath>

namespace plumb {

/// A shorter turn would hardly pay for the start of the tool.
static constexpr double shortestTurn = 0.5, longestTurn = 2, fewestCases = 20;

Turns::Turns(size_t count, double seconds, uint64_t cases) : spent(count) {
  auto rounds = static_cast<double>(std::max<size_t>(count, 1));
  secondsOfTurn = std::clamp(seconds / rounds, shortestTurn, longestTurn);
  casesOfTurn = std::max(fewestCases, static_cast<double>(cases) / rounds);
}

std::optional<size_t> Turns::next(function_ref<double(size_t)> weightOf) {
  if (spent.empty())
    return std::nullopt;
  // A slow case counts only so far, since it may have been a hang that needed
  // confirming.
  constexpr double mostCharged = 4 * longestTurn;
  if (clock.seconds() > (spent[current] == 0 ? shortestTurn : secondsOfTurn) ||
      static_cast<double>(taken) >= casesOfTurn || weightOf(current) == 0) {
    spent[current] += std::min(clock.seconds(), mostCharged);
    auto due = [&](size_t index) {
      double weight = weightOf(index);
      return std::pair(weight == 0 ? HUGE_VAL : spent[index] / weight, -weight);
    };
    for (size_t index = 0; index < spent.size(); ++index)
      if (due(index) < due(current))
        current = index;
    clock = {};
    taken = 0;
  }
  ++taken;
  return weightOf(current) == 0 ? std::nullopt : std::optional(current);
}

} // namespace plumb
