// The one stream of choices that feeds every generator.
//
// Any stream gives a valid case. Zero is always the simplest choice, and a
// stream that has run out gives zeros.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <cstdint>
#include <optional>
#include <random>

namespace plumb::gen {

class Choices {
public:
  /// The endless stream of the case with this index in a run with this seed.
  Choices(uint64_t seed, uint64_t index)
      : random(std::mt19937_64(seed)() + index) {}
  /// One choice for each byte, unless it has more than 256 outcomes.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) {}

  /// A number below `bound`, which is at least 1.
  unsigned below(size_t bound) {
    if (random)
      return (*random)() % bound;
    size_t number = 0;
    for (size_t range = 1; range == 1 || range < bound; range <<= 8)
      number += range * (bytes.empty() ? 0 : bytes.consume_front());
    return number % bound;
  }
  /// A size or a depth: below `usual` but for one time in 16, and then at most
  /// `most` beyond it. Faults hide past any small bound.
  unsigned count(unsigned usual, unsigned most = 64) {
    constexpr std::array<unsigned, 16> tail{0, 0, 0, 0, 0, 1,  1,  1,
                                            2, 2, 3, 5, 8, 14, 30, 64};
    if (!hasTails)
      return below(usual);
    unsigned rest = 255 - below(256);
    return rest < tail.size() ? usual + std::min(tail[rest], most)
                              : (255 - rest) % usual;
  }
  /// As `count`, but a stream without tails makes no choice at all.
  unsigned extra(unsigned usual = 4, unsigned most = 64) {
    return hasTails ? count(usual, most) : 0;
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

  /// False for a drill that was stored with a seed. That stands for the calls
  /// that it made at the time.
  bool hasTails = true;

private:
  std::optional<std::mt19937_64> random;
  llvm::ArrayRef<uint8_t> bytes;
};

} // namespace plumb::gen
