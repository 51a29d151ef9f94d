// The ops of the memref dialect that make a view of a memref, or tell its
// shape.
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace memref;

static MemRefType resultTypeOf(Execution &execution) {
  return cast<MemRefType>(execution.op->getResult(0).getType());
}

/// `dynamic` has a value for each of `fixed` that is not static.
static Shape numbersOf(Execution &execution, ArrayRef<int64_t> fixed,
                       ValueRange dynamic) {
  Shape numbers(fixed);
  auto next = dynamic.begin();
  for (int64_t &number : numbers) {
    if (!ShapedType::isDynamic(number))
      continue;
    number = execution.machine.numberOf(execution[*next++][0]);

    execution.machine.assume(number > -mostBytes && number < mostBytes,
                             Narrowing::HugeObject);
  }
  return numbers;
}

/// Nothing says whether the type or the operands count where the two disagree.
/// Lowerings take from the type what it says.
static void giveView(Execution &execution, View view) {
  Machine &machine = execution.machine;
  machine.specifiedIf(
      llvm::all_of(view.sizes, [](int64_t size) { return size >= 0; }));
  if (!view.conformsTo(resultTypeOf(execution))) {
    machine.narrow(Narrowing::Unspecified);
    machine.specifiedIf(machine.isOutput());
  }
  execution.give(view.lanes());
}

View layOut(Execution &execution, ValueRange dynamicSizes) {
  MemRefType type = resultTypeOf(execution);
  return {execution.machine, type,
          numbersOf(execution, type.getShape(), dynamicSizes)};
}

static void subView(SubViewOp op, Execution &execution) {
  Machine &machine = execution.machine;
  View source(execution, op.getSource()), view = source;
  Shape offsets = numbersOf(execution, op.getStaticOffsets(), op.getOffsets()),
        sizes = numbersOf(execution, op.getStaticSizes(), op.getSizes()),
        steps = numbersOf(execution, op.getStaticStrides(), op.getStrides());
  if (!execution.machine.isRunning())
    return;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  view.sizes = view.strides = {};
  for (auto [dimension, first, size, step] :
       llvm::enumerate(offsets, sizes, steps)) {
    int64_t last = multiplyAdd(machine, size - 1, step, first),
            bound = source.sizes[dimension];
    // Nothing says where an empty view may start, or what a stride of 0 means.
    machine.specifiedIf(size > 0 ? step != 0 || size == 1
                                 : first >= 0 && first <= bound);
    machine.require(size <= 0 || (std::min(first, last) >= 0 &&
                                  std::max(first, last) < bound),
                    "is out of bounds");
    view.offset =
        multiplyAdd(machine, first, source.strides[dimension], view.offset);
    view.allocated.provenance.isView |= size != bound;
    if (dropped.test(dimension))
      continue;
    view.sizes.push_back(size);
    view.strides.push_back(
        multiplyAdd(machine, step, source.strides[dimension]));
  }
  giveView(execution, view);
}

static void reinterpret(ReinterpretCastOp op, Execution &execution) {
  View view(execution, op.getSource());
  view.offset =
      numbersOf(execution, op.getStaticOffsets(), op.getOffsets()).front();
  view.allocated.provenance.isView = view.offset != 0;
  view.sizes = numbersOf(execution, op.getStaticSizes(), op.getSizes());
  view.strides = numbersOf(execution, op.getStaticStrides(), op.getStrides());
  giveView(execution, view);
}

static void expand(ExpandShapeOp op, Execution &execution) {
  View source(execution, op.getSrc()), view = source;
  view.sizes =
      numbersOf(execution, op.getStaticOutputShape(), op.getOutputShape());
  view.strides.assign(view.sizes.size(), 1);
  for (auto [dimension, group] :
       llvm::enumerate(op.getReassociationIndices())) {
    int64_t count = 1;
    for (int64_t part : llvm::reverse(group)) {
      view.strides[part] =
          multiplyAdd(execution.machine, count, source.strides[dimension]);
      count = multiplyAdd(execution.machine, count, view.sizes[part]);
    }
    execution.machine.require(count == source.sizes[dimension],
                              "changes the number of elements");
  }
  giveView(execution, view);
}

static void collapse(CollapseShapeOp op, Execution &execution) {
  Machine &machine = execution.machine;
  View source(execution, op.getSrc()), view = source;
  bool isEmpty = llvm::is_contained(source.sizes, 0);
  view.sizes = view.strides = {};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    int64_t count = 1, stride = source.strides[group.back()];
    bool isInnermost = true;
    for (int64_t part : llvm::reverse(group)) {
      // Nothing says whether a dimension of one element is contiguous whatever
      // its stride. Lowerings pass over it only if its type has that size.
      bool isUnit = source.sizes[part] == 1;
      if (isUnit && (machine.isOutput() || !op.getSrcType().isDynamicDim(part)))
        continue;
      if (std::exchange(isInnermost, false))
        stride = source.strides[part];
      bool isContiguous = isEmpty || source.strides[part] ==
                                         multiplyAdd(machine, count, stride);
      machine.specifiedIf(isContiguous || (!isUnit && count != 1));
      machine.require(isContiguous, "joins dimensions that are not contiguous");
      count = multiplyAdd(machine, count, source.sizes[part]);
    }
    view.sizes.push_back(count);
    view.strides.push_back(stride);
  }
  giveView(execution, view);
}

static void transpose(TransposeOp op, Execution &execution) {
  View source(execution, op.getIn()), view = source;
  for (unsigned dimension = 0; dimension < view.sizes.size(); ++dimension) {
    view.sizes[dimension] =
        source.sizes[op.getPermutation().getDimPosition(dimension)];
    view.strides[dimension] =
        source.strides[op.getPermutation().getDimPosition(dimension)];
  }
  giveView(execution, view);
}

static void viewBytes(ViewOp op, Execution &execution) {
  View source(execution, op.getSource()),
      view = layOut(execution, op.getSizes());
  int64_t shift =
      numbersOf(execution, ShapedType::kDynamic, op.getByteShift()).front();
  view.allocated = source.allocated;
  view.allocated.provenance.isView = true;
  view.aligned = source.aligned + shift;
  giveView(execution, view);
}

static void reshape(ReshapeOp op, Execution &execution) {
  View source(execution, op.getSource());
  Shape sizes;
  for (const Lane &size : View(execution, op.getShape()).loadAll())
    sizes.push_back(execution.machine.numberOf(size));
  if (!execution.machine.isRunning())
    return;
  View view(execution.machine, resultTypeOf(execution), sizes);
  auto countOf = [&](ArrayRef<int64_t> shape) {
    int64_t count = 1;
    for (int64_t size : shape)
      count = multiplyAdd(execution.machine, count, size);
    return count;
  };
  execution.machine.specifiedIf(countOf(sizes) == countOf(source.sizes));
  view.allocated = source.allocated;
  view.aligned = source.aligned;
  giveView(execution, view);
}

static void castView(CastOp op, Execution &execution) {
  View view(execution, op.getSource());
  execution.machine.require(view.conformsTo(resultTypeOf(execution)),
                            "is to a type that the memref does not have");
  execution.give(view.lanes());
}

/// The base has the two pointers and no offset.
static void takeApart(ExtractStridedMetadataOp, Execution &execution) {
  Lanes lanes(execution.operand(0));
  lanes[0].provenance.isView = false;
  lanes.insert(lanes.begin() + 2, execution.machine.index(0));
  execution.give(lanes);
}

static void assumeAlignment(AssumeAlignmentOp op, Execution &execution) {
  execution.give(execution.operand(0));
  execution.results[1].poison |= ~execution.memory.isAligned(
      View(execution, op.getMemref()).strided().start, op.getAlignment());
}

static void promiseDistinct(Execution &execution) {
  execution.give(execution.lanesOf(execution.op->getOperands()));
  SmallVector<MutableArrayRef<Lane>> members;
  MutableArrayRef<Lane> rest = execution.results;
  for (Slice operand : execution.instruction.operands) {
    members.push_back(rest.take_front(operand.count));
    rest = rest.drop_front(operand.count);
  }
  execution.memory.aliasing.promiseDistinct(members);
}

void addMemRefViews(Table &table) {
  table.add(+[](DimOp op, Execution &execution) {
    int64_t dimension = execution.machine.indexBelow(
        execution.operand(1)[0],
        cast<MemRefType>(op.getSource().getType()).getRank());
    if (execution.machine.isRunning())
      execution.give(execution.operand(0)[3 + dimension]);
  });
  table.add(+[](RankOp op, Execution &execution) {
    execution.give(execution.machine.index(
        cast<MemRefType>(op.getMemref().getType()).getRank()));
  });
  constexpr StringRef slice = "static_offsets static_sizes static_strides";
  table.add(subView).consuming(slice);
  table.add(reinterpret).consuming(slice);
  table.add(expand).consuming("reassociation static_output_shape");
  table.add(collapse).consuming("reassociation");
  table.add(transpose).consuming("permutation");
  table.add(viewBytes);
  table.add(reshape);
  table.add(castView);
  table.add(takeApart);
  table.add(assumeAlignment).consuming("alignment");
  table.add("memref.distinct_objects", promiseDistinct);
}

} // namespace plumb::semantics
