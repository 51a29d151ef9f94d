// A lane of up to 64 bits, in the form in which bytecode computes with it.
#pragma once

#include "semantics/values/Lane.h"

#include <vector>

namespace plumb::semantics {

struct Word {
  /// Poison spreads as a taint does.
  static constexpr Taint poison = 1 << 15;
  /// With one of these, another run may have other bits altogether.
  static constexpr Taint open = poison | taint::undef | taint::unwritten |
                                taint::pick | taint::payload | taint::address |
                                taint::order;

  /// The lane has to be known.
  static Word of(const Lane &lane);
  Lane lane(const Scalar &scalar) const;
  /// Whether each other run has the same bits here.
  bool isCertain() const { return (taint & (open | taint::rounding)) == 0; }
  bool operator==(const Word &) const = default;

  uint64_t bits = 0;
  /// As `Term::error`.
  float error = 0;
  Taint taint = 0;
};

/// The lanes of a tensor or of a buffer.
struct Array {
  std::vector<Word> words;
  /// Races on it count.
  bool isShared = false;
  bool isWritten = false;
  /// In which scope of the bytecode it comes to be.
  unsigned scope = 0;
  /// When each word was last read and last written, in parallel iterations.
  std::vector<std::pair<uint32_t, uint32_t>> times = {};
};

} // namespace plumb::semantics
