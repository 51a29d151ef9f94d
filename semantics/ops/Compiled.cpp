// The ops on memory whose meanings need numbers for addresses, in a second form
// for bytecode. Tests hold the two forms against each other.
#include "mlir/Interfaces/VectorInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "semantics/machine/Window.h"
#include "semantics/ops/TensorOps.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

static Point coordinatesOf(Execution &execution, ValueRange values) {
  return execution.tensors.coordinatesOf(execution.lanesOf(values));
}

static MemRefType typeOfView(Execution &execution) {
  return cast<MemRefType>(execution.op->getResult(0).getType());
}

/// Gives a view of the first operand's buffer, if that is as its type says.
static void giveDescriptor(Execution &execution, Point numbers,
                           ArrayRef<Lane> pointers) {
  MemRefType type = typeOfView(execution);
  auto [strides, offset] = type.getStridesAndOffset();
  Shape wanted{offset};
  llvm::append_range(wanted,
                     llvm::concat<const int64_t>(type.getShape(), strides));
  for (auto [index, number, given] : llvm::enumerate(numbers, wanted)) {
    if (ShapedType::isDynamic(given))
      continue;
    // The stride of a single element does not matter.
    Term isSpare = std::cmp_greater(index, type.getRank())
                       ? ult(numbers[index - type.getRank()], coordinate(2))
                       : Term();
    execution.machine.specifiedIf(eq(number, coordinate(given)) | isSpare);
    number = coordinate(given);
  }
  Lanes lanes(pointers.take_front(2));
  lanes.append(execution.tensors.lanesOf(numbers));
  execution.give(lanes);
}

static void compileAllocation(Execution &execution, Buffer::Kind kind) {
  Machine &machine = execution.machine;
  MemRefType type = typeOfView(execution);
  machine.assume(type.getLayout().isIdentity(), Narrowing::Steps);
  if (!machine.isRunning())
    return;
  Point sizes = sizesOfResult(execution, execution.op->getOperands()),
        numbers(1 + (2 * sizes.size()), coordinate(0));
  Term count = coordinate(1);
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    machine.assume(ult(sizes[dimension] | count, coordinate(INT32_MAX)),
                   Narrowing::Steps);
    numbers[1 + dimension] = sizes[dimension];
    numbers[1 + sizes.size() + dimension] = count;
    count = count * sizes[dimension];
  }
  const Form *element = machine.layout.formOf(type.getElementType());
  Address address = machine.memory.allocate(
      kind, mostBytes - 1,
      std::max(execution.instruction.flags.access.alignment,
               element->preferredAlignment));
  machine.memory.find(address.object())->element = element;
  machine.memory.allocateArray(address, count);
  Lane pointer =
      machine.memory.pointerTo(address, execution.instruction.out.width);
  giveDescriptor(execution, numbers, {pointer, pointer});
}

static void compileView(Execution &execution) {
  auto op = cast<OffsetSizeAndStrideOpInterface>(execution.op);
  auto read = [&](ArrayRef<int64_t> fixed, ValueRange dynamic) {
    return execution.tensors.coordinatesOf(execution.lanesOf(fixed, dynamic));
  };
  Box box{read(op.getStaticOffsets(), op.getOffsets()),
          read(op.getStaticSizes(), op.getSizes()),
          read(op.getStaticStrides(), op.getStrides())};
  Lanes source(execution.operand(0));
  source[0].provenance.isView = true;
  Point numbers = box.offsets;
  if (op->getName().stripDialect() == "reinterpret_cast") {
    numbers.append(box.sizes);
    numbers.append(box.strides);
    return giveDescriptor(execution, numbers, source);
  }
  size_t rank = box.sizes.size();
  Point old = execution.tensors.coordinatesOf(ArrayRef(source).drop_front(2)),
        strides;
  requireInBounds(execution.machine, box, ArrayRef(old).slice(1, rank));
  numbers = {old.front()};
  // Which of several single elements is dropped makes no difference.
  auto dropped = computeRankReductionMask(op.getStaticSizes(),
                                          typeOfView(execution).getShape());
  execution.machine.assume(dropped.has_value(), Narrowing::Steps);
  for (unsigned dimension = 0; dropped && dimension < rank; ++dimension) {
    const Term &stride = old[1 + rank + dimension];
    numbers.front() = numbers.front() + (box.offsets[dimension] * stride);
    if (dropped->contains(dimension))
      continue;
    numbers.push_back(box.sizes[dimension]);
    strides.push_back(box.strides[dimension] * stride);
  }
  numbers.append(strides);
  giveDescriptor(execution, numbers, source);
}

/// For a view that has the offset of its source.
static void compileReshape(Execution &execution) {
  Machine &machine = execution.machine;
  Lane &offset = machine.valueOf(execution.op->getOperand(0))[2];
  Lane given = std::exchange(offset, machine.index(0));
  execution.instruction.meaning->run(execution);
  offset = execution.results[2] = given;
}

static void compileCopy(Execution &execution) {
  Machine &machine = execution.machine;
  Window source(execution, execution.op->getOperand(0)),
      target(execution, execution.op->getOperand(1));
  machine.require(areEqual(source.sizes, target.sizes),
                  "has operands of different shapes");
  // Bufferization leaves a copy of each tile onto itself.
  if (execution.operand(0)[1].provenance.object ==
      execution.operand(1)[1].provenance.object) {
    auto numbersOf = [&](unsigned operand) {
      return machine.tensors.coordinatesOf(
          execution.operand(operand).drop_front(2));
    };
    return machine.assume(areEqual(numbersOf(0), numbersOf(1)),
                          Narrowing::Steps);
  }
  machine.tensors.repeat(source.sizes, [&](Coordinates index) {
    target.store(index, source.load(index));
  });
}

namespace {
/// How the lanes of a vector lie in a memref or a tensor.
struct Transfer {
  /// Visits each lane, with the index of its element and whether it moves.
  void
  forEach(Coordinates sizes,
          function_ref<void(int64_t, Coordinates, const Term &)> visit) const {
    forEachIndex(shape, [&](ArrayRef<int64_t> index) {
      Point place = origin;
      Term isOn = Term::truth(true);
      int64_t inMask = 0;
      for (auto [at, size, dimension] : llvm::zip(place, sizes, along)) {
        if (!dimension)
          continue;
        at = index[*dimension] == 0 ? at : at + coordinate(index[*dimension]);
        inMask = (inMask * shape[*dimension]) + index[*dimension];
        if (!isPromised[*dimension])
          isOn = isOn & slt(at, size);
      }
      if (!mask.empty())
        isOn = isOn & machine.defined(mask[inMask]);
      visit(positionOf(index, shape), place, isOn);
      return machine.spend(1);
    });
  }

  /// The part of a tensor that it may touch, which it requires to be there.
  Box boxIn(const Tensor &tensor) const {
    Box box{origin, {}, Point(origin.size(), coordinate(1))};
    for (auto [at, size, dimension] : llvm::zip(origin, tensor.sizes, along)) {
      Term length = coordinate(dimension ? shape[*dimension] : 1),
           room = size - at;
      room = select(room.isNegative(), coordinate(0), room);
      if (mask.empty() && (!dimension || isPromised[*dimension]))
        machine.require(~ult(room, length), "is out of bounds");
      else
        length = select(ult(room, length), room, length);
      box.sizes.push_back(length);
    }
    if (!mask.empty())
      forEach(tensor.sizes, [&](int64_t, Coordinates place, const Term &isOn) {
        machine.require(~isOn | isWithin(place, tensor.sizes),
                        "is out of bounds");
      });
    return box;
  }

  Machine &machine;
  Point origin;
  Shape shape;
  ArrayRef<Lane> mask;
  /// For each of the memref's dimensions, the vector's that runs along it.
  SmallVector<std::optional<unsigned>> along = {};
  SmallVector<bool> isPromised = {};
};
} // namespace

static void readLanes(Execution &execution, const Transfer &transfer,
                      Value base) {
  std::optional<Window> window;
  const Tensor *tensor = nullptr;
  if (isa<TensorType>(base.getType()))
    transfer.boxIn(*(tensor = &execution.tensor(base)));
  else
    window.emplace(execution, base);
  // A broadcast reads each element many times.
  std::map<std::vector<Z3_ast>, Lane> read;
  transfer.forEach(
      tensor ? tensor->sizes : window->sizes,
      [&](int64_t position, Coordinates place, const Term &isOn) {
        auto nodes = llvm::map_range(place, std::mem_fn(&Term::ast));
        auto [known, isNew] = read.try_emplace({nodes.begin(), nodes.end()});
        if (isNew)
          known->second =
              (tensor ? tensor->at(place) : window->load(place, isOn)).front();
        Lane &result = execution.results[position];
        result = execution.machine.select(isOn, known->second, result);
      });
}

static void writeLanes(Execution &execution, const Transfer &transfer,
                       Value base, Value vector) {
  Tensors &tensors = execution.tensors;
  if (!isa<TensorType>(base.getType())) {
    Window window(execution, base);
    return transfer.forEach(
        window.sizes,
        [&](int64_t position, Coordinates place, const Term &isOn) {
          window.store(place, execution[vector][position], isOn);
        });
  }
  const Tensor &under = execution.tensor(base);
  Box box = transfer.boxIn(under);
  Point sizes;
  for (std::optional<unsigned> dimension : transfer.along)
    sizes.push_back(coordinate(dimension ? transfer.shape[*dimension] : 1));
  const Tensor &part =
      tensors.stored(sizes, under.scalars, [&](Coordinates inner) {
        return transfer.mask.empty() ? poisonOf(under.scalars)
                                     : under.at(box.toOuter(inner));
      });
  Transfer inPart = transfer;
  llvm::fill(inPart.origin, coordinate(0));
  inPart.forEach(sizes, [&](int64_t position, Coordinates place,
                            const Term &isOn) {
    tensors.write(part, place,
                  tensors.either(
                      isOn, [&] { return Lanes{execution[vector][position]}; },
                      [&] { return part.at(place); }));
  });
  execution.give(tensors.patched(under, box, [box, &part](Coordinates index) {
    return part.at(box.toInner(index));
  }));
}

static void compileTransfer(Execution &execution) {
  Machine &machine = execution.machine;
  auto op = cast<VectorTransferOpInterface>(execution.op);
  Transfer transfer{machine, coordinatesOf(execution, op.getIndices()),
                    machine.shapeOf(op.getVectorType()),
                    op.getMask() ? execution[op.getMask()] : machine.mask};
  transfer.along = findDimensionsAlong(op.getPermutationMap());
  transfer.isPromised = op.getInBoundsValues();
  machine.assume(op.getShapedType().getElementType() ==
                     op.getVectorType().getElementType(),
                 Narrowing::Steps);
  for (const Term &at : transfer.origin)
    machine.specifiedIf(~at.isNegative());
  if (!machine.isRunning())
    return;
  if (op->getName().stripDialect() == "transfer_write")
    return writeLanes(execution, transfer, op.getBase(), op->getOperand(0));
  llvm::fill(execution.results,
             execution.operand(1 + transfer.origin.size()).front());
  readLanes(execution, transfer, op.getBase());
}

/// For `load` and `store` of memref and of vector, which have their operands in
/// one order.
static void compileAccess(Execution &execution) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  bool writes = op->getNumResults() == 0;
  Value base = op->getOperand(writes),
        moved = writes ? op->getOperand(0) : op->getResult(0);
  Point index =
      coordinatesOf(execution, op->getOperands().drop_front(1 + writes));
  Window window(execution, base);
  machine.assume(execution.instruction.flags.access.alignment <= 1,
                 Narrowing::Steps);
  if (moved.getType() == getElementTypeOrSelf(base))
    return writes ? window.store(index, execution[moved])
                  : execution.give(window.load(index));
  Shape shape = machine.shapeOf(moved.getType());
  machine.assume(shape.size() <= index.size() &&
                     window.element->lanes.size() == 1,
                 Narrowing::Steps);
  if (!machine.isRunning())
    return;
  Transfer transfer{machine, index, shape, {}};
  transfer.along = findDimensionsAlong(AffineMap::getMinorIdentityMap(
      index.size(), shape.size(), op->getContext()));
  transfer.isPromised.assign(shape.size(), true);
  // What lies out of bounds is up to the target.
  Point last = index;
  for (auto [at, size] : llvm::zip(llvm::reverse(last), llvm::reverse(shape)))
    at = at + coordinate(size - 1);
  machine.specifiedIf(isWithin(index, window.sizes) &
                      isWithin(last, window.sizes));
  if (writes)
    writeLanes(execution, transfer, base, moved);
  else
    readLanes(execution, transfer, base);
}

void addCompiledForms(Table &table) {
  auto add = [&](StringRef names, const Table::Run &compile, bool isAlways) {
    for (StringRef name : llvm::split(names, ' '))
      table.meanings[name].compile = [=](Execution &execution) {
        bool areNumbers =
            llvm::all_of(execution.lanesOf(execution.op->getOperands()),
                         [](const Lane &lane) { return lane.bits.isKnown(); });
        (areNumbers && !isAlways ? execution.instruction.meaning->run
                                 : compile)(execution);
      };
  };
  add("memref.load memref.store vector.load vector.store", compileAccess, true);
  add("vector.transfer_read vector.transfer_write", compileTransfer, true);
  add("memref.copy", compileCopy, true);
  add("memref.subview memref.reinterpret_cast", compileView, false);
  add("memref.expand_shape memref.collapse_shape memref.transpose",
      compileReshape, false);
  add(
      "memref.cast",
      [](Execution &execution) {
        giveDescriptor(
            execution,
            execution.tensors.coordinatesOf(execution.operand(0).drop_front(2)),
            execution.operand(0));
      },
      false);
  add(
      "memref.alloc",
      [](Execution &execution) { compileAllocation(execution, Buffer::Heap); },
      false);
  add(
      "memref.alloca",
      [](Execution &execution) { compileAllocation(execution, Buffer::Stack); },
      false);
}

} // namespace plumb::semantics
