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
    size = 0;
    append(text);
  }
  void append(llvm::StringRef text) {
    text = text.take_front(Capacity - view().size());
    std::copy_n(text.begin(), text.size(), letters.begin() + view().size());
    size += text.size();
  }
  llvm::StringRef view() const {
    return {letters.data(), std::min(size, Capacity)};
  }

private:
  size_t size = 0;
  std::array<char, Capacity> letters;
};

/// A pattern, and the op that it is applied to.
struct Site {
  FixedText<512> pattern;
  FixedText<128> op;
  FixedText<1024> file;
  unsigned line = 0, column = 0;

  void assign(llvm::StringRef patternName, llvm::StringRef opName,
              llvm::StringRef fileName, unsigned atLine, unsigned atColumn) {
    pattern.assign(patternName);
    op.assign(opName);
    file.assign(fileName);
    line = atLine;
    column = atColumn;
  }
};

/// Whose code is running.
enum class Phase : uint8_t {
  Pass,
  /// The driver or a pattern, in a conversion whose patterns have no proxies.
  Conversion,
  Driver,
  Pattern,
  /// The driver, on a pattern's call.
  RewriterCall,
  /// MLIR's, on what a pass has left.
  Verifier,
};

/// How far a case is that fails a pattern on purpose.
enum class Injection : uint8_t { NotYet, Undoing, Over };

/// How many a case has begun.
struct Conversions {
  uint64_t all = 0, withRollback = 0, withProxies = 0, withPdl = 0;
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
  Rollback rollback = Rollback::NoConversionYet;
  Conversions conversions;

  Phase phase = Phase::Pass;
  /// The innermost attempt, which lasts until its new ops are legalized.
  Site running;
  /// How many attempts are under way, and how often the innermost pattern has
  /// called the rewriter.
  unsigned depth = 0, calls = 0;
  /// The driver is folding that op, outside of any attempt.
  bool isFolding = false;
  /// That pattern comes with the driver.
  bool isDriversPattern = false;
  /// That pattern has had other ops legalized, and so run the driver.
  bool ranDriver = false;
  /// The pattern of this pass that has broken the contract, if one has.
  Site offender;
  FixedText<512> offence;
  Injection injection = Injection::NotYet;
  /// The findings so far that a death would otherwise lose, encoded.
  FixedText<32768> earlyFindings;

  /// After a death, the calls that were under way.
  FixedText<8192> stack;
  HeapFault heapFault = HeapFault::None;

  std::optional<bool> rollbackMode() const {
    if (rollback == Rollback::NoConversionYet)
      return std::nullopt;
    return rollback == Rollback::On;
  }
};

} // namespace plumb
