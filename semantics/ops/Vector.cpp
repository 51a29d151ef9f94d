// The vector ops that move lanes about, and masks.
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "semantics/ops/Meanings.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {
using namespace vector;
using Index = ArrayRef<int64_t>;

/// Fills the first result, one index at a time.
static void generate(Execution &execution, function_ref<Lane(Index)> laneAt) {
  Lane *next = execution.results.begin();
  forEachIndex(execution.machine.shapeOf(execution.op->getResult(0).getType()),
               [&](Index index) {
                 *next++ = laneAt(index);
                 return true;
               });
}

/// `source` gives, for an index of the result, that of the first operand.
static void rearrange(Execution &execution,
                      function_ref<void(Index, Shape &source)> locate) {
  Shape shape =
      execution.machine.shapeOf(execution.op->getOperand(0).getType());
  generate(execution, [&](Index index) {
    Shape source(shape.size(), 0);
    locate(index, source);
    return execution.operand(0)[positionOf(source, shape)];
  });
}

static void givePoison(Execution &execution) {
  llvm::fill(execution.results,
             Lane::poisonOf(execution.instruction.out.width));
}

static void broadcast(Execution &execution) {
  Shape shape =
      execution.machine.shapeOf(execution.op->getOperand(0).getType());
  rearrange(execution, [&](Index index, Shape &source) {
    for (auto [from, to, size] :
         llvm::zip(source, index.take_back(shape.size()), shape))
      from = to % size;
  });
}

/// Unset if the result is poison, as LLVM has it for an index out of bounds.
static std::optional<int64_t> findPosition(Execution &execution, Index fixed,
                                           ValueRange dynamic, Type type) {
  Machine &machine = execution.machine;
  Shape shape = execution.machine.shapeOf(type), index(fixed);
  auto next = dynamic.begin();
  for (auto [at, size] : llvm::zip(index, shape)) {
    if (!ShapedType::isDynamic(at))
      continue;
    const Lane &lane = execution[*next++][0];
    Term fits = ~lane.poison & ult(lane.bits.zext(64), Term(64, size));
    // "The result is undefined" may also mean undefined behaviour.
    if (!machine.isOutput() && isa<ExtractOp, InsertOp>(execution.op))
      machine.specifiedIf(fits);
    bool isInside = machine.branch(fits);
    at = isInside ? machine.indexBelow({lane.bits.zext(64)}, size) : -1;
  }
  if (llvm::is_contained(index, -1))
    return std::nullopt;
  return positionOf(index, shape);
}

static void extractAt(Execution &execution, Index fixed, ValueRange dynamic) {
  if (std::optional<int64_t> position = findPosition(
          execution, fixed, dynamic, execution.op->getOperand(0).getType()))
    execution.give(
        execution.operand(0).slice(*position, execution.results.size()));
  else
    givePoison(execution);
}

static void insertAt(Execution &execution, Value part, Value whole, Index fixed,
                     ValueRange dynamic) {
  execution.give(execution[whole]);
  if (std::optional<int64_t> position =
          findPosition(execution, fixed, dynamic, whole.getType()))
    llvm::copy(execution[part], execution.results.begin() + *position);
  else
    givePoison(execution);
}

static Shape numbersIn(ArrayAttr array) {
  Shape numbers;
  for (Attribute number : array)
    numbers.push_back(cast<IntegerAttr>(number).getInt());
  return numbers;
}

static void extractSlice(ExtractStridedSliceOp op, Execution &execution) {
  Shape offsets = numbersIn(op.getOffsets());
  offsets.resize(op.getType().getRank());
  rearrange(execution, [&](Index index, Shape &source) {
    for (auto [from, to, offset] : llvm::zip(source, index, offsets))
      from = to + offset;
  });
}

static void insertSlice(InsertStridedSliceOp op, Execution &execution) {
  Shape offsets = numbersIn(op.getOffsets()),
        shape = execution.machine.shapeOf(op.getType());
  execution.give(execution.operand(1));
  const Lane *next = execution.operand(0).begin();
  forEachIndex(execution.machine.shapeOf(op->getOperand(0).getType()),
               [&](Index index) {
                 Shape target = offsets;
                 for (auto [at, step] :
                      llvm::zip(llvm::reverse(target), llvm::reverse(index)))
                   at += step;
                 execution.results[positionOf(target, shape)] = *next++;
                 return true;
               });
}

template <typename Mask>
static void shuffleBy(Execution &execution, Mask mask) {
  Lanes both = execution.lanesOf(execution.op->getOperands());
  // LLVM's mask for a scalable vector repeats.
  size_t rows = execution.machine.shapeOf(execution.op->getResult(0).getType())
                    .front(),
         width = execution.results.size() / rows;
  for (auto [position, result] : llvm::enumerate(execution.results)) {
    int64_t row = mask[position / width % mask.size()];
    result = row < 0 ? Lane::poisonOf(execution.instruction.out.width)
                     : both[(row * width) + (position % width)];
  }
}

static void shuffle(Execution &execution) {
  Attribute mask = execution.op->getAttr("mask");
  if (auto wide = dyn_cast<DenseI64ArrayAttr>(mask))
    shuffleBy(execution, wide.asArrayRef());
  else
    shuffleBy(execution, cast<DenseI32ArrayAttr>(mask).asArrayRef());
}

static void interleave(Execution &execution) {
  for (auto [position, result] : llvm::enumerate(execution.results))
    result = execution.operand(position % 2)[position / 2];
}

static void deinterleave(Execution &execution) {
  for (auto [position, lane] : llvm::enumerate(execution.operand(0)))
    execution.results[(position % 2 * execution.results.size() / 2) +
                      (position / 2)] = lane;
}

void useAsVectorIndex(Machine &machine, const Term &index) {
  if (machine.program.pairing.target.hasNarrowVectorIndices &&
      !machine.isOutput() && index.width() > 31)
    machine.assume(eq(index.sext(31).sext(index.width()), index),
                   Narrowing::VectorIndices);
}

static void makeMask(Execution &execution, ArrayRef<Lane> bounds) {
  for (const Lane &bound : bounds)
    useAsVectorIndex(execution.machine, bound.bits);
  generate(execution, [&](Index index) {
    Lane lane{Term::truth(true)};
    for (auto [dimension, bound] : llvm::enumerate(bounds))
      lane = {lane.bits &
                  slt(bound.bits.like(index.empty() ? 0 : index[dimension]),
                      bound.bits),
              lane.poison | bound.poison};
    return lane;
  });
}

static void createMask(Execution &execution) {
  Machine &machine = execution.machine;
  Lanes bounds = execution.lanesOf(execution.op->getOperands());
  if (machine.isOutput() && machine.program.pairing.target.hasLongVectors)
    for (auto [bound, size] : llvm::zip(
             bounds, machine.shapeOf(execution.op->getResult(0).getType())))
      machine.assume(~slt(bound.bits.like(size), bound.bits),
                     Narrowing::VectorSizes);
  makeMask(execution, bounds);
}

static void makeConstantMask(ConstantMaskOp op, Execution &execution) {
  Lanes bounds;
  ArrayRef<bool> isScalable = cast<VectorType>(op.getType()).getScalableDims();
  for (auto [dimension, size] : llvm::enumerate(op.getMaskDimSizes()))
    bounds.push_back(
        execution.machine.index(!isScalable.empty() && isScalable[dimension]
                                    ? size * execution.machine.layout.vscale
                                    : size));
  makeMask(execution, bounds);
}

static void runMasked(MaskOp op, Execution &execution) {
  Machine &machine = execution.machine;
  ArrayRef<Lane> mask = execution[op.getMask()];
  llvm::SaveAndRestore masked(machine.mask, mask);
  execution.give(machine.run(op.getMaskRegion(), {}).operands);
  if (!op.getPassthru() || !machine.isRunning())
    return;
  if (mask.size() != execution.results.size())
    return execution.refuse();
  for (auto [isOn, result, other] :
       llvm::zip(mask, execution.results, execution[op.getPassthru()]))
    result = machine.select(machine.defined(isOn), result, other);
}

/// The position of a part of a scalable vector counts in that part's own kind
/// of elements.
static int64_t scaledPosition(Execution &execution, Type part) {
  return execution.op->getAttrOfType<IntegerAttr>("pos")
             .getValue()
             .getSExtValue() *
         (cast<VectorType>(part).isScalable() ? execution.machine.layout.vscale
                                              : 1);
}

void addVectorOps(Table &table) {

  table.addPassive("vector.yield");
  table.add("vector.broadcast vector.splat", broadcast);
  table
      .add(+[](ExtractOp op, Execution &execution) {
        extractAt(execution, op.getStaticPosition(), op.getDynamicPosition());
      })
      .consuming("static_position");
  table
      .add(+[](InsertOp op, Execution &execution) {
        insertAt(execution, op->getOperand(0), op.getDest(),
                 op.getStaticPosition(), op.getDynamicPosition());
      })
      .consuming("static_position");
  table.add("llvm.extractelement", [](Execution &execution) {
    extractAt(execution, ShapedType::kDynamic, execution.op->getOperand(1));
  });
  table.add("llvm.insertelement", [](Execution &execution) {
    Operation *op = execution.op;
    insertAt(execution, op->getOperand(1), op->getOperand(0),
             ShapedType::kDynamic, op->getOperand(2));
  });
  table
      .add("vector.scalable.extract llvm.intr.vector.extract",
           [](Execution &execution) {
             size_t first = scaledPosition(
                 execution, execution.op->getResult(0).getType());
             execution.machine.specifiedIf(first + execution.results.size() <=
                                           execution.operand(0).size());
             if (execution.machine.isRunning())
               execution.give(
                   execution.operand(0).slice(first, execution.results.size()));
           })
      .consuming("pos");
  table
      .add("vector.scalable.insert",
           [](Execution &execution) {
             size_t first = scaledPosition(
                 execution, execution.op->getOperand(0).getType());
             execution.give(execution.operand(1));
             execution.machine.specifiedIf(first +
                                               execution.operand(0).size() <=
                                           execution.results.size());
             if (execution.machine.isRunning())
               llvm::copy(execution.operand(0),
                          execution.results.begin() + first);
           })
      .consuming("pos");
  table
      .add(+[](TransposeOp op, Execution &execution) {
        rearrange(execution, [&](Index index, Shape &source) {
          for (auto [at, dimension] : llvm::zip(index, op.getPermutation()))
            source[dimension] = at;
        });
      })
      .consuming("permutation");
  table.add("vector.step llvm.intr.stepvector", [](Execution &execution) {
    generate(execution, [&](Index index) {
      return Lane{Term(execution.instruction.out.width, index[0])};
    });
  });
  table.add("vector.shuffle llvm.shufflevector", shuffle).consuming("mask");
  table.add("vector.interleave llvm.intr.vector.interleave2", interleave);
  table.add("vector.deinterleave llvm.intr.vector.deinterleave2", deinterleave);
  table.add("vector.create_mask", createMask);
  // The verifier allows no stride but 1.
  table.add(extractSlice).consuming("offsets sizes strides");
  table.add(insertSlice).consuming("offsets strides");
  table.add(makeConstantMask).consuming("mask_dim_sizes");
  table.add(runMasked);
}

} // namespace plumb::semantics
