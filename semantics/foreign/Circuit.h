// What a plugin has said of one op, as data. A plugin's code cannot branch on
// values, so it runs only once for each op, and the circuit runs on each call.
#pragma once

#include "plumb/Semantics.h"
#include "semantics/machine/Machine.h"

namespace plumb::semantics {

struct Circuit {
  struct Node {
    enum Kind : uint8_t {
      Field,
      Constant,
      Anything,
      /// Its one operand is its first value.
      Register,
      Operator,
      /// An op of our own table.
      Applied,
      PoisonIf,
    };
    Kind kind;
    /// A node of no bits has one that is 0, so that no operator needs to care.
    Scalar scalar;
    SmallVector<unsigned, 3> operands = {};
    plugin::Op::Operator which = {};
    /// For a field, the operand and its field. For a slice, the lowest bit.
    unsigned operand = 0, offset = 0;
    APInt number = APInt();
    std::string name = {};
    /// Of the operands of an applied op.
    Scalar from = {};
  };

  /// Gives the results for this cycle.
  void run(Execution &execution) const;
  /// Gives each register its next value.
  void advance(Execution &execution) const;
  /// The operands that the results of the same cycle do not depend on.
  SmallVector<unsigned, 0> findLateOperands(unsigned count) const;

  std::vector<Node> nodes;
  SmallVector<unsigned> results;
  std::vector<std::pair<unsigned, std::string>> undefined;
  /// Each register, and the node for its next value.
  std::map<unsigned, unsigned> next;
  bool takesPoison = false;
};

} // namespace plumb::semantics
