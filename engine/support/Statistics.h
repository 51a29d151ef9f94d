// What `stats=1` reports of each conversion.
#pragma once

#include <chrono>
#include <cstdint>

namespace plumb::engine {

struct Statistics {
  using Clock = std::chrono::steady_clock;

  /// Adds the time that `work` takes to `total`, if statistics are wanted.
  template <typename Work>
  void time(Clock::duration &total, Work work) const {
    if (!enabled)
      return work();
    Clock::time_point start = Clock::now();
    work();
    total += Clock::now() - start;
  }

  bool enabled;
  uint64_t castsBuilt = 0, castsReused = 0, castsKept = 0;
  /// Inverting the mapping, finding the links with live users, and building and
  /// resolving their casts.
  Clock::duration inverting = {}, searching = {}, casting = {};
};

} // namespace plumb::engine
