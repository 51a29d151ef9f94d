// What a worker is doing right now. It lives in memory shared with the
// supervisor, and so survives a crash.
#pragma once

#include "properties/PoisonedHeap.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <optional>

namespace plumb {

/// Cut short if it does not fit.
template <size_t Capacity>
class FixedText {
public:
  void assign(llvm::StringRef text) {
    size = std::min(text.size(), Capacity);
    std::copy_n(text.begin(), size, letters.begin());
  }
  llvm::StringRef view() const {
    return {letters.data(), std::min(size, Capacity)};
  }

private:
  size_t size = 0;
  std::array<char, Capacity> letters;
};

struct Activity {
  enum class Rollback : uint8_t { NoConversionYet, On, Off };

  /// False while the input is being read.
  bool parsed = false;
  /// The case is a scenario that keeps the rules.
  bool keepsRules = false;
  /// The edit that is being tried, while shrinking.
  uint64_t edit = 0;
  FixedText<128> pass;
  bool ranSeveralPasses = false;
  FixedText<512> pattern;
  /// The op that the pattern is applied to.
  FixedText<128> op;
  FixedText<1024> file;
  unsigned line = 0, column = 0;
  Rollback rollback = Rollback::NoConversionYet;
  /// How many conversions the case has begun.
  unsigned conversions = 0;
  /// After a crash, the mangled name of the innermost function of MLIR's.
  FixedText<1024> frame;
  HeapFault heapFault = HeapFault::None;

  std::optional<bool> rollbackMode() const {
    if (rollback == Rollback::NoConversionYet)
      return std::nullopt;
    return rollback == Rollback::On;
  }
};

} // namespace plumb
