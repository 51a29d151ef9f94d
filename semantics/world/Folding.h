// What a team's tool is asked about its own ops, as plain data. Ops, types and
// constants are texts in the generic form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace plumb::semantics {

struct FoldReply {
  enum Kind : uint8_t {
    /// The tool does not have the op, or cannot be asked.
    Unknown,
    HasEffects,
    Terminator,
    Call,
    Pure,
    /// The folder crashed or hung.
    Died,
    /// The question has been noted, and will have its answer in a later run.
    Later,
  };
  /// A constant, or else one of the operands.
  struct Result {
    std::string constant;
    unsigned operand = 0;
  };
  Kind kind = Unknown;
  /// Empty if the folder has declined.
  std::vector<Result> results = {};
  std::string callee = {};
};

/// Runs the constant folder of one op.
struct FoldRequest {
  using Reply = FoldReply;
  /// An op that gives the operands, and then the op itself.
  std::string ops;
  /// For each operand, a constant or nothing. Without the list, only the kind
  /// of the op is wanted.
  std::optional<std::vector<std::string>> operands = {};
};

struct ConstantsReply {
  std::vector<std::string> constants = {};
};

/// Gives constants of a type that the verifier accepts, like these examples.
struct ConstantsRequest {
  using Reply = ConstantsReply;
  std::string type;
  std::vector<std::string> examples;
};

} // namespace plumb::semantics
