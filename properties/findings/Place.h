// Places in users' files, as plain data that outlives the IR.
#pragma once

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

/// A pattern, and the op that it was applied to.
struct StepRef {
  std::string pattern = {};
  OpRef root = {};
  /// DialectConversion.h offers the pattern, so it is the driver's.
  bool comesWithDriver = false;
};

} // namespace plumb
