// The vector ops that read and write memrefs and tensors.
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace vector;
using Index = ArrayRef<int64_t>;
/// Gets the position of a lane in its vector, and its address.
using Visit = function_ref<void(int64_t, Address)>;

static bool isOn(Machine &machine, ArrayRef<Lane> mask, int64_t position) {
  return mask.empty() || machine.branch(machine.defined(mask[position]));
}

static Shape numbersOf(Machine &machine, ArrayRef<Lane> start) {
  Shape numbers;
  for (const Lane &lane : start) {
    useAsVectorIndex(machine, lane.bits);
    // No object is larger, so this changes no bounds check.
    numbers.push_back(
        std::clamp(machine.numberOf(lane), -mostBytes, mostBytes));
  }
  return numbers;
}

/// Without a mask, what lies out of bounds is up to the target. With one, it is
/// undefined.
static void accessInBounds(const View &view, Index index, int64_t position,
                           bool isMasked, Visit access) {
  if (!isMasked)
    view.machine.specifiedIf(view.contains(index));
  access(position, view.addressOf(index));
}

/// For the `alignment` of an op whose first lane is at this index.
static void requireAlignment(Execution &execution, const View &view,
                             Index index) {
  Machine &machine = execution.machine;
  int64_t alignment = execution.instruction.flags.access.alignment,
          position = view.offset;
  bool isAssumed = machine.program.pairing.target.hasAlignedVectors;
  if (alignment <= 1 && !isAssumed)
    return;
  for (auto [at, stride] : llvm::zip(index, view.strides))
    position = multiplyAdd(machine, at, stride, position);
  Address address =
      view.aligned + multiplyAdd(machine, position, view.element->bytes);
  machine.require(
      machine.memory.isAligned(address, std::max<int64_t>(alignment, 1)),
      "is not aligned as it says");
  SmallVector<Type> types(execution.op->getOperandTypes());
  llvm::append_range(types, execution.op->getResultTypes());
  for (Type type : types)
    if (isAssumed && isa<VectorType>(type))
      machine.memory.relyOnAlignment(address,
                                     machine.layout.formOf(type)->alignment);
}

static void forEachLane(Execution &execution, const View &view,
                        ArrayRef<Lane> start, Type type, ArrayRef<Lane> mask,
                        Visit access) {
  Shape origin = numbersOf(view.machine, start),
        shape = execution.machine.shapeOf(type);
  const Form &form = *view.machine.layout.formOf(type);
  requireAlignment(execution, view, origin);
  if (view.element == &form) {
    for (auto [position, lane] : llvm::enumerate(form.lanes))
      accessInBounds(view, origin, static_cast<int64_t>(position),
                     /*isMasked=*/false,
                     [&, offset = lane.offset](int64_t at, Address address) {
                       access(at, address + offset);
                     });
    return;
  }
  if (view.element->lanes.size() != 1 ||
      (shape.size() > origin.size() && form.lanes.size() != 1))
    return execution.refuse();
  forEachIndex(shape, [&](Index index) {
    Shape place = origin;
    for (auto [at, step] :
         llvm::zip(llvm::reverse(place), llvm::reverse(index)))
      at += step;
    if (int64_t position = positionOf(index, shape);
        isOn(view.machine, mask, position))
      accessInBounds(view, place, position, !mask.empty(), access);
    return view.machine.isRunning();
  });
}

static auto reader(Execution &execution) {
  return [&execution](int64_t position, Address address) {
    execution.results[position] =
        execution.memory.load(address, execution.instruction.out);
  };
}

static auto writer(Execution &execution, Value vector) {
  return [&execution, lanes = execution[vector],
          scalar =
              execution.machine.layout.formOf(vector.getType())->lanes.front()](
             int64_t position, Address address) {
    execution.memory.store(address, scalar, lanes[position]);
  };
}

void loadVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                ArrayRef<Lane> mask) {
  forEachLane(execution, view, start, execution.op->getResult(0).getType(),
              mask, reader(execution));
}

void storeVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                 Value vector, ArrayRef<Lane> mask) {
  forEachLane(execution, view, start, vector.getType(), mask,
              writer(execution, vector));
}

SmallVector<std::optional<unsigned>>
findDimensionsAlong(AffineMap permutation) {
  SmallVector<std::optional<unsigned>> along(permutation.getNumDims());
  for (auto [dimension, result] : llvm::enumerate(permutation.getResults()))
    if (auto source = dyn_cast<AffineDimExpr>(result))
      along[source.getPosition()] = dimension;
  return along;
}

/// `access` gets the position of a lane, and the index of its element.
static void transfer(VectorTransferOpInterface op, Execution &execution,
                     Index sizes, function_ref<void(int64_t, Index)> access) {
  Machine &machine = execution.machine;
  if (isa<VectorType>(op.getShapedType().getElementType()) ||
      op.getShapedType().getElementType() !=
          op.getVectorType().getElementType())
    return execution.refuse();
  Shape origin = numbersOf(machine, execution.lanesOf(op.getIndices())),
        shape = execution.machine.shapeOf(op.getVectorType());
  ArrayRef<Lane> mask = op.getMask() ? execution[op.getMask()] : machine.mask;
  SmallVector<std::optional<unsigned>> along =
      findDimensionsAlong(op.getPermutationMap());
  SmallVector<bool> isPromised = op.getInBoundsValues();
  // An access may run out of bounds "as the index increases", and nothing is
  // said of one that starts below them.
  for (auto [at, size] : llvm::zip(origin, sizes)) {
    machine.specifiedIf(at >= 0);
    useAsVectorIndex(machine, Term(64, size));
  }
  forEachIndex(shape, [&](Index index) {
    Shape place = origin;
    int64_t inMask = 0;
    bool isInside = true;
    for (auto [at, size, dimension] : llvm::zip(place, sizes, along)) {
      if (!dimension)
        continue;
      at += index[*dimension];
      inMask = (inMask * shape[*dimension]) + index[*dimension];
      isInside &= isPromised[*dimension] || at < size;
    }
    if (isInside && isOn(machine, mask, inMask))
      access(positionOf(index, shape), place);
    return machine.isRunning();
  });
}

static void transferMemory(VectorTransferOpInterface op, Execution &execution,
                           Visit access) {
  View view(execution, op.getBase());
  requireAlignment(execution, view,
                   numbersOf(view.machine, execution.lanesOf(op.getIndices())));
  transfer(op, execution, view.sizes, [&](int64_t position, Index place) {
    access(position, view.addressOf(place));
  });
}

static Point checkPlace(Machine &machine, Index place, const Tensor &tensor) {
  Point index = pointOf(place);
  machine.require(isWithin(index, tensor.sizes), "is out of bounds");
  return index;
}

static void readTransfer(TransferReadOp op, Execution &execution) {
  llvm::fill(execution.results, execution[op.getPadding()].front());
  if (!isa<TensorType>(op.getShapedType()))
    return transferMemory(op, execution, reader(execution));
  const Tensor &tensor = execution.tensor(op.getBase());
  transfer(op, execution, execution.tensors.numbersOf(tensor.sizes),
           [&](int64_t position, Index place) {
             execution.results[position] =
                 tensor.at(checkPlace(execution.machine, place, tensor))[0];
           });
}

static void writeTransfer(TransferWriteOp op, Execution &execution) {
  if (!isa<TensorType>(op.getShapedType()))
    return transferMemory(op, execution, writer(execution, op->getOperand(0)));
  const Tensor &tensor = execution.tensor(op.getBase());
  Shape sizes = execution.tensors.numbersOf(tensor.sizes);
  std::map<int64_t, Lanes> elements;
  transfer(op, execution, sizes, [&](int64_t position, Index place) {
    checkPlace(execution.machine, place, tensor);
    elements[positionOf(place, sizes)] = {execution.operand(0)[position]};
  });
  execution.give(execution.tensors.patched(tensor, std::move(elements)));
}

/// An offset may run on into the next rows. Vectorization relies on that, since
/// a tensor has no gaps.
static void gatherFromTensor(GatherOp op, Execution &execution) {
  Machine &machine = execution.machine;
  const Tensor &tensor = execution.tensor(op.getBase());
  if (tensor.scalars.size() != 1)
    return execution.refuse();
  Shape sizes = machine.tensors.numbersOf(tensor.sizes),
        origin = numbersOf(machine, execution.lanesOf(op->getOperands().slice(
                                        1, sizes.size())));
  for (auto [position, offset] :
       llvm::enumerate(execution.operand(1 + sizes.size()))) {
    auto at = static_cast<int64_t>(position);
    if (!isOn(machine, execution[op.getMask()], at) ||
        !isOn(machine, machine.mask, at))
      continue;
    int64_t place =
        positionOf(origin, sizes) + numbersOf(machine, offset).front();
    machine.require(place >= 0 && place < countOf(pointOf(sizes)),
                    "is out of bounds");
    execution.results[position] =
        tensor.at(delinearize(coordinate(place), tensor.sizes))[0];
  }
}

/// Each index counts on from the start, along the last dimension.
template <typename Op>
static void forEachIndexed(Op op, Execution &execution, ArrayRef<Lane> offsets,
                           Visit access) {
  Machine &machine = execution.machine;
  View view(execution, op.getBase());
  if (view.sizes.empty() || view.element->lanes.size() != 1)
    return execution.refuse();
  Shape origin = numbersOf(machine, execution.lanesOf(op->getOperands().slice(
                                        1, view.sizes.size())));
  if (!isa<GatherOp, ScatterOp>(execution.op))
    requireAlignment(execution, view, origin);
  for (auto [position, offset] : llvm::enumerate(offsets)) {
    auto at = static_cast<int64_t>(position);
    if (!machine.isRunning() || !isOn(machine, execution[op.getMask()], at) ||
        !isOn(machine, machine.mask, at))
      continue;
    Shape place = origin;
    place.back() += numbersOf(machine, offset).front();
    if (isa<GatherOp, ScatterOp>(execution.op))
      requireAlignment(execution, view, place);
    accessInBounds(view, place, at, /*isMasked=*/true, access);
  }
}

template <typename Op>
static ArrayRef<Lane> offsetsOf(Op op, Execution &execution) {
  return execution.operand(1 +
                           cast<MemRefType>(op.getBase().getType()).getRank());
}

/// The lanes that are on lie side by side in memory.
template <typename Op>
static Lanes countLanesBefore(Op op, Execution &execution) {
  Lanes counts;
  int64_t count = 0;
  for (const Lane &lane : execution[op.getMask()]) {
    counts.push_back(execution.machine.index(count));
    count += isOn(execution.machine, lane, 0) ? 1 : 0;
  }
  return counts;
}

void addVectorMemoryOps(Table &table) {
  table
      .add(+[](LoadOp op, Execution &execution) {
        loadVector(execution, View(execution, op.getBase()),
                   execution.lanesOf(op.getIndices()));
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](StoreOp op, Execution &execution) {
        storeVector(execution, View(execution, op.getBase()),
                    execution.lanesOf(op.getIndices()), op.getValueToStore());
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](MaskedLoadOp op, Execution &execution) {
        execution.give(execution[op.getPassThru()]);
        loadVector(execution, View(execution, op.getBase()),
                   execution.lanesOf(op.getIndices()), execution[op.getMask()]);
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](MaskedStoreOp op, Execution &execution) {
        storeVector(execution, View(execution, op.getBase()),
                    execution.lanesOf(op.getIndices()), op.getValueToStore(),
                    execution[op.getMask()]);
      })
      .consuming("alignment nontemporal");
  table.add(readTransfer).consuming("permutation_map in_bounds");
  table.add(writeTransfer).consuming("permutation_map in_bounds");
  table
      .add(+[](GatherOp op, Execution &execution) {
        execution.give(execution[op.getPassThru()]);
        if (isa<TensorType>(op.getBase().getType()))
          return gatherFromTensor(op, execution);
        forEachIndexed(op, execution, offsetsOf(op, execution),
                       reader(execution));
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](ScatterOp op, Execution &execution) {
        if (!execution.results.empty())
          return execution.refuse();
        DenseSet<int64_t> written;
        forEachIndexed(
            op, execution, offsetsOf(op, execution),
            [&](int64_t position, Address address) {
              execution.machine.require(written.insert(address.offset).second,
                                        "writes to one element twice");
              writer(execution, op.getValueToStore())(position, address);
            });
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](ExpandLoadOp op, Execution &execution) {
        execution.give(execution[op.getPassThru()]);
        forEachIndexed(op, execution, countLanesBefore(op, execution),
                       reader(execution));
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](CompressStoreOp op, Execution &execution) {
        forEachIndexed(op, execution, countLanesBefore(op, execution),
                       writer(execution, op.getValueToStore()));
      })
      .consuming("alignment nontemporal");
  table.add(+[](TypeCastOp op, Execution &execution) {
    View source(execution, op.getMemref()),
        view(execution.machine, op.getType(), Shape(op.getType().getShape()));
    // The rows of a vector may be padded, and those of a memref are not.
    if (view.element->bytes * source.element->lanes.size() !=
        view.element->lanes.size() * source.element->bytes)
      return execution.refuse();
    view.allocated = source.allocated;
    view.aligned = source.strided().start;
    execution.give(view.lanes());
  });
}

} // namespace plumb::semantics
