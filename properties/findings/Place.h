// Places in users' files, as plain data that outlives the IR.
#pragma once

#include <cstdint>
#include <string>

namespace plumb {

/// Unknown if the line is 0.
struct Position {
  std::string file = {};
  unsigned line = 0, column = 0;

  bool operator==(const Position &) const = default;
};

struct Remark {
  Position position = {};
  std::string text = {};

  bool operator==(const Remark &) const = default;
};

/// An op. With no name it is a block, or one of its arguments.
struct OpRef {
  std::string name = {};
  Position position = {};

  bool operator==(const OpRef &) const = default;
};

/// A pattern or a folder, and the op that it was applied to.
/// What a transform op takes on its script's word.
enum class Promise : uint8_t { None, Values, NoRace };

struct StepRef {
  std::string pattern = {};
  OpRef root = {};
  /// DialectConversion.h offers the pattern, so it is the driver's.
  bool comesWithDriver = false;
  bool isFold = false;
  /// Steps are numbered from 1, alike in each run of a case. 0 if unknown.
  uint64_t number = 0;
  /// As in "arith.subi -> arith.addi": the kind of its op and those that it
  /// made. Empty if that is unknown, or would depend on what its op holds.
  std::string effect = {};
  /// The step's code is in MLIR's shared library.
  bool isInMlir = false;
  Promise promise = Promise::None;

  /// A folder has no name of its own, and nor have some patterns.
  static constexpr std::string_view foldPrefix = "fold of ",
                                    patternPrefix = "pattern of ";
  bool isNameMadeUp() const {
    return pattern.starts_with(foldPrefix) ||
           pattern.starts_with(patternPrefix);
  }
};

} // namespace plumb
