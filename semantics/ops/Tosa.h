// What the ops of TOSA share. They follow version 1.0 of its specification.
//
// Where that makes a result unpredictable, as an overflow does, the element is
// poison. Where it makes an op an error, the behaviour is undefined.
#pragma once

#include "semantics/ops/Calculator.h"
#include "semantics/ops/TensorOps.h"

namespace plumb::semantics {

/// One run of one op.
struct TosaOp {
  /// With a `rank`, a tensor of any other is an error.
  const Tensor &tensor(unsigned operand, std::optional<size_t> rank = {}) const;
  /// The one element of such an operand as a zero point.
  Lane scalar(unsigned operand) const;
  /// As `scalar`, in the type of `to`. Only some types may have another than 0.
  Lane zeroPoint(unsigned operand, const Calculator &to) const;
  /// The numbers of a `!tosa.shape`, of which there must be `count`.
  Point shape(unsigned operand, size_t count) const;
  size_t axisOf(const Tensor &tensor) const;
  /// Whether an attribute has this word, as an enum or as a string.
  bool says(StringRef attribute, StringRef word) const;
  bool isUnsigned(unsigned operand) const;

  /// For the elements of a type. An integer that overflows is poison.
  Calculator on(Type type) const;
  Calculator onOperand(unsigned operand) const {
    return on(op->getOperand(operand).getType());
  }
  Calculator onResult() const { return on(op->getResult(0).getType()); }
  void give(Point sizes, std::function<Lane(Coordinates)> element,
            bool isTotal = true) const;

  Execution &execution;
  Machine &machine = execution.machine;
  Operation *op = execution.op;
};

Entries addTosa(Table &table, StringRef names,
                const std::function<void(const TosaOp &)> &run);

/// The greater or the lesser of two numbers, as the op's `nan_mode` has it.
using TosaCombiner = std::function<Lane(const Lane &, const Lane &)>;
TosaCombiner extremeOf(const TosaOp &tosa, bool isMaximum);
/// Saturates an integer to a narrower width.
Lane clip(const Lane &lane, unsigned width, bool isUnsigned = false);
/// `value * multiplier`, shifted right with rounding, in 64 bits.
Lane applyScale(const Lane &value, const Lane &multiplier, const Lane &shift,
                bool roundsTwice);

void addTosaElementwiseOps(Table &table);
void addTosaLayoutOps(Table &table);
void addTosaReductions(Table &table);

} // namespace plumb::semantics
