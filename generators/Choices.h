// The one stream of choices that feeds every generator.
//
// Any stream gives a valid case. Zero is always the simplest choice, and a
// stream that has run out gives zeros.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <optional>
#include <random>

namespace plumb::gen {

class Choices {
public:
  /// The endless stream of the case with this index in a run with this seed.
  Choices(uint64_t seed, uint64_t index)
      : random(std::mt19937_64(seed)() + index) {}
  /// One choice for each byte.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) {}

  /// A number below `bound`, which is at least 1.
  unsigned below(size_t bound) {
    if (random)
      return (*random)() % bound;
    return bytes.empty() ? 0 : bytes.consume_front() % bound;
  }
  /// True about `percent` times in 100, but never for a zero.
  bool chance(unsigned percent) { return below(100) + percent >= 100; }
  /// How often `chance` holds in a row.
  unsigned streak(unsigned percent) {
    unsigned count = 0;
    while (chance(percent))
      ++count;
    return count;
  }
  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <typename T>
  void shuffle(llvm::MutableArrayRef<T> items) {
    for (; items.size() > 1; items = items.drop_front())
      std::iter_swap(items.begin(), items.begin() + below(items.size()));
  }

private:
  std::optional<std::mt19937_64> random;
  llvm::ArrayRef<uint8_t> bytes;
};

} // namespace plumb::gen
