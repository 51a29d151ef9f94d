// What arith's ops compute, one lane at a time. A float is its bits.
#pragma once

#include "mlir/IR/Operation.h"

namespace plumb::semantics {
using namespace mlir;

unsigned widthOf(Type type);

/// A value for each result. None if the behaviour is undefined, or the op is
/// not one that generated programs use.
SmallVector<APInt, 2> compute(Operation *op, ArrayRef<APInt> operands);

/// `name` is the op's, such as "addi", without its dialect.
std::optional<APInt> computeOnIntegers(StringRef name, const APInt &left,
                                       const APInt &right);

} // namespace plumb::semantics
