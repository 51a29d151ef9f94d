// The ops of the tensor dialect that slice, reshape, pad and join tensors.
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "semantics/ops/TensorOps.h"

namespace plumb::semantics {

Term addSizes(Machine &machine, const Term &a, const Term &b) {
  machine.specifiedIf(~addOverflows(a, b, /*isSigned=*/true));
  return a + b;
}

Term multiplySizes(Machine &machine, ArrayRef<Term> sizes) {
  Term product = sizes.empty() ? coordinate(1) : sizes.front();
  for (const Term &size : sizes.drop_front(!sizes.empty())) {
    machine.specifiedIf(~mulOverflows(product, size, /*isSigned=*/true));
    product = product * size;
  }
  return product;
}

void requireSameSizes(Machine &machine, ArrayRef<Term> one,
                      ArrayRef<Term> other) {
  machine.require(areEqual(one, other), "has operands whose sizes do not fit");
}

void requireInBounds(Machine &machine, const Box &box, ArrayRef<Term> sizes) {
  Term isEmpty;
  for (const Term &size : box.sizes) {
    machine.specifiedIf(~size.isNegative());
    isEmpty |= isZero(size);
  }
  for (auto [first, size, stride, bound] :
       llvm::zip(box.offsets, box.sizes, box.strides, sizes)) {
    Term steps = size - coordinate(1);
    Term fits = ult(first, bound) & ult(first + (steps * stride), bound) &
                ~mulOverflows(steps, stride, /*isSigned=*/true);
    // Nothing says where an empty slice may start.
    machine.specifiedIf(~isEmpty |
                        select(isZero(size), ~ult(bound, first), fits));
    machine.require(isEmpty | fits, "is out of bounds");
  }
}

namespace {
/// A slice, and which of its dimensions the smaller tensor has.
struct TensorSlice {
  TensorSlice(Execution &execution, const Tensor &whole, Type part) {
    auto op = cast<OffsetSizeAndStrideOpInterface>(execution.op);
    auto read = [&](ArrayRef<int64_t> fixed, ValueRange dynamic) {
      return execution.tensors.coordinatesOf(execution.lanesOf(fixed, dynamic));
    };
    box = {read(op.getStaticOffsets(), op.getOffsets()),
           read(op.getStaticSizes(), op.getSizes()),
           read(op.getStaticStrides(), op.getStrides())};
    for (auto [stride, size] : llvm::zip(box.strides, box.sizes)) {
      // Nothing says what a stride of 0 means.
      execution.machine.specifiedIf(~isZero(stride) |
                                    ~slt(coordinate(1), size));
      stride = select(isZero(stride), coordinate(1), stride);
    }
    requireInBounds(execution.machine, box, whole.sizes);
    auto dropped = computeRankReductionMask(op.getStaticSizes(),
                                            cast<ShapedType>(part).getShape());
    if (!dropped)
      execution.refuse();
    for (unsigned dimension : llvm::seq<unsigned>(box.sizes.size()))
      if (dropped && !dropped->contains(dimension))
        kept.push_back(dimension);
  }

  Point reduce(Coordinates all) const {
    return llvm::map_to_vector<4>(
        kept, [&](unsigned dimension) { return all[dimension]; });
  }
  Point restore(Coordinates reduced) const {
    Point all(box.sizes.size(), coordinate(0));
    for (auto [dimension, at] : llvm::zip(kept, reduced))
      all[dimension] = at;
    return all;
  }

  Box box;
  SmallVector<unsigned, 4> kept;
};
} // namespace

static void extractTensorSlice(Execution &execution) {
  const Tensor &whole = execution.tensor(0);
  TensorSlice slice(execution, whole, execution.op->getResult(0).getType());
  giveView(execution, slice.reduce(slice.box.sizes),
           [slice, &whole](Coordinates index) {
             return whole.at(slice.box.toOuter(slice.restore(index)));
           });
}

static const Tensor &insertTensorSlice(Execution &execution) {
  const Tensor &part = execution.tensor(0), &whole = execution.tensor(1);
  TensorSlice slice(execution, whole, execution.op->getOperand(0).getType());
  requireSameSizes(execution.machine, part.sizes,
                   slice.reduce(slice.box.sizes));
  return execution.tensors.patched(
      whole, slice.box, [slice, &part](Coordinates index) {
        return part.at(slice.reduce(slice.box.toInner(index)));
      });
}

const Tensor &reshape(Machine &machine, const Tensor &source,
                      const Point &sizes) {
  machine.require(
      eq(multiplySizes(machine, source.sizes), multiplySizes(machine, sizes)),
      "changes the number of elements");
  return machine.tensors.view(
      sizes, source.scalars, [&source, sizes](Coordinates index) {
        return source.at(delinearize(linearize(index, sizes), source.sizes));
      });
}

/// How many dimensions of the tensor of the higher rank make each of the other.
static SmallVector<size_t> groupsOf(Operation *op) {
  return llvm::map_to_vector(
      op->getAttrOfType<ArrayAttr>("reassociation"),
      [](Attribute group) { return cast<ArrayAttr>(group).size(); });
}

static Point sizesOfGroups(Machine &machine, Coordinates sizes,
                           ArrayRef<size_t> groups) {
  // A tensor of rank 0 has no group at all.
  if (groups.empty())
    machine.require(eq(multiplySizes(machine, sizes), coordinate(1)),
                    "changes the number of elements");
  Point joined;
  for (size_t count : groups) {
    joined.push_back(multiplySizes(machine, sizes.take_front(count)));
    sizes = sizes.drop_front(count);
  }
  return joined;
}

static void expandTensor(Execution &execution) {
  Operation *op = execution.op;
  const Tensor &source = execution.tensor(0);
  Point sizes = execution.tensors.coordinatesOf(execution.lanesOf(
      integersIn(op, "static_output_shape"), op->getOperands().drop_front()));
  SmallVector<size_t> groups = groupsOf(op);
  execution.machine.require(
      areEqual(sizesOfGroups(execution.machine, sizes, groups), source.sizes),
      "changes the number of elements");
  giveView(execution, sizes, [=, &source](Coordinates index) {
    Point joined;
    for (size_t first = 0; size_t count : groups) {
      joined.push_back(linearize(index.slice(first, count),
                                 ArrayRef(sizes).slice(first, count)));
      first += count;
    }
    return source.at(joined);
  });
}

static void collapseTensor(Execution &execution) {
  const Tensor &source = execution.tensor(0);
  SmallVector<size_t> groups = groupsOf(execution.op);
  giveView(execution, sizesOfGroups(execution.machine, source.sizes, groups),
           [=, &source](Coordinates index) {
             Point split;
             for (auto [at, count] : llvm::zip(index, groups))
               split.append(delinearize(
                   at, ArrayRef(source.sizes).slice(split.size(), count)));
             split.resize(source.rank(), coordinate(0));
             return source.at(split);
           });
}

Point sizesWhenPadded(Machine &machine, const Tensor &source,
                      ArrayRef<Term> low, ArrayRef<Term> high) {
  Point sizes;
  for (auto [size, before, after] : llvm::zip(source.sizes, low, high)) {
    machine.specifiedIf(~(before | after).isNegative());
    sizes.push_back(addSizes(machine, addSizes(machine, before, size), after));
  }
  return sizes;
}

Tensor::Compute pad(const Tensor &source, const Point &low,
                    Tensor::Compute padding) {
  Box box{low, source.sizes, Point(source.rank(), coordinate(1))};
  return [box, &source, padding = std::move(padding)](Coordinates index) {
    return source.owner.either(
        box.contains(index), [&] { return source.at(box.toInner(index)); },
        [&] { return padding(index); });
  };
}

static void padTensor(Execution &execution) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  const Tensor &source = execution.tensor(0);
  Shape fixed = integersIn(op, "static_low");
  fixed.append(integersIn(op, "static_high"));
  Point both = machine.tensors.coordinatesOf(
            execution.lanesOf(fixed, op->getOperands().drop_front())),
        low(ArrayRef(both).take_front(source.rank()));
  Machine::Closure body = machine.capture(op->getRegion(0));
  execution.give(machine.tensors.computed(
      sizesWhenPadded(machine, source, low,
                      ArrayRef(both).drop_front(source.rank())),
      source.scalars,
      pad(source, low,
          [=, &machine](Coordinates index) {
            return machine.run(body, machine.tensors.lanesOf(index));
          }),
      body.isTotal));
}

const Tensor &concatenate(Execution &execution, size_t dimension) {
  Machine &machine = execution.machine;
  const Tensor *joined = &execution.tensor(0);
  for (Value value : execution.op->getOperands().drop_front()) {
    const Tensor &head = *joined, &tail = execution.tensor(value);
    machine.require(dimension < std::min(head.rank(), tail.rank()),
                    "has no such dimension");
    if (!machine.isRunning())
      break;
    Point sizes = head.sizes;
    sizes[dimension] = tail.sizes[dimension];
    requireSameSizes(machine, sizes, tail.sizes);
    sizes[dimension] =
        addSizes(machine, head.sizes[dimension], tail.sizes[dimension]);
    joined = &machine.tensors.view(
        sizes, head.scalars, [&head, &tail, dimension](Coordinates index) {
          Point later(index);
          later[dimension] = index[dimension] - head.sizes[dimension];
          return head.owner.either(
              ult(index[dimension], head.sizes[dimension]),
              [&] { return head.at(index); }, [&] { return tail.at(later); });
        });
  }
  return *joined;
}

void addTensorViews(Table &table) {
  constexpr StringRef slice = "static_offsets static_sizes static_strides";
  table.add("tensor.extract_slice", extractTensorSlice).consuming(slice);
  table
      .add("tensor.insert_slice",
           [](Execution &execution) {
             execution.give(insertTensorSlice(execution));
           })
      .consuming(slice);
  // The loop around it takes the new tensor from the place of the old.
  table
      .add("tensor.parallel_insert_slice",
           [](Execution &execution) {
             execution.machine.valueOf(execution.op->getOperand(1))[0] =
                 insertTensorSlice(execution).handle;
           })
      .consuming(slice);
  table.add("tensor.reshape", [](Execution &execution) {
    Tensors &tensors = execution.tensors;
    execution.give(reshape(
        execution.machine, execution.tensor(0),
        tensors.coordinatesOf(tensors.elementsOf(execution.tensor(1)))));
  });
  table
      .add("tensor.concat",
           [](Execution &execution) {
             execution.give(
                 concatenate(execution, integerIn(execution.op, "dim")));
           })
      .consuming("dim");
  table.add("tensor.expand_shape", expandTensor)
      .consuming("reassociation static_output_shape");
  table.add("tensor.collapse_shape", collapseTensor).consuming("reassociation");
  table.add("tensor.pad", padTensor).consuming("static_low static_high nofold");
}

} // namespace plumb::semantics
