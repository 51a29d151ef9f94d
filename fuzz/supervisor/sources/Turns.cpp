#include "fuzz/supervisor/sources/Turns.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace plumb {

Turns::Turns(std::vector<double> given, double seconds, uint64_t cases)
    : weights(std::move(given)) {
  auto count = static_cast<double>(std::max<size_t>(weights.size(), 1));
  double mean = std::reduce(weights.begin(), weights.end()) / count;
  for (double &weight : weights)
    weight /= mean;
  meanSeconds = std::min(seconds / count, 3.0);
  meanCases = static_cast<double>(cases) / count;
}

std::optional<size_t> Turns::next(function_ref<bool(size_t)> isExhausted) {
  if (weights.empty())
    return std::nullopt;
  // A shorter turn would hardly pay for the start of the tool.
  bool isOver =
      clock.seconds() > std::max(1.0, meanSeconds * weights[current]) ||
      static_cast<double>(taken) >=
          std::max(20.0, meanCases * weights[current]);
  for (size_t left = weights.size(); left > 0; --left) {
    if (!std::exchange(isOver, false) && !isExhausted(current))
      break;
    current = (current + 1) % weights.size();
    clock = {};
    taken = 0;
  }
  ++taken;
  return isExhausted(current) ? std::nullopt : std::optional(current);
}

} // namespace plumb
