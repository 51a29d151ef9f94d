// What the dialects that work on tensors share.
#pragma once

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

using Coordinates = ArrayRef<Term>;

/// An attribute that is a list of integers. Empty if the op lacks it.
Shape integersIn(Operation *op, StringRef name);
int64_t integerIn(Operation *op, StringRef name);

/// Of the first result, with these values for its dynamic sizes.
Point sizesOfResult(Execution &execution, ValueRange dynamic);
/// Gives a tensor with the elements of the first result's type.
void giveView(Execution &execution, Point sizes, Tensor::Compute compute);

/// For a sum or a product of sizes, which must not overflow.
Term addSizes(Machine &machine, const Term &a, const Term &b);
Term multiplySizes(Machine &machine, ArrayRef<Term> sizes);
void requireSameSizes(Machine &machine, ArrayRef<Term> one,
                      ArrayRef<Term> other);

/// The same elements in row-major order.
const Tensor &reshape(Machine &machine, const Tensor &source,
                      const Point &sizes);
const Tensor &concatenate(Execution &execution, size_t dimension);
/// `padding` gives the element at an index of the result.
Tensor::Compute pad(const Tensor &source, const Point &low,
                    Tensor::Compute padding);
Point sizesWhenPadded(Machine &machine, const Tensor &source,
                      ArrayRef<Term> low, ArrayRef<Term> high);
/// The result has size 1 along the axis.
const Tensor &
reduceAlong(const Tensor &source, size_t axis,
            const std::function<Lane(const Lane &, const Lane &)> &combine);
/// Out of bounds, it is undefined behaviour.
Point checkIndex(Machine &machine, ArrayRef<Lane> index, ArrayRef<Term> sizes);
void requireInBounds(Machine &machine, const Box &box, ArrayRef<Term> sizes);

/// A copy of what a memref holds now, and the way back.
const Tensor &loadTensor(const View &view);
void storeTensor(const View &view, const Tensor &tensor);

} // namespace plumb::semantics
