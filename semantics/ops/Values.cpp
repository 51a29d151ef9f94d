// The ops that make a value or hand it on, whatever its type.
#include "semantics/ops/Meanings.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace plumb::semantics {

std::optional<Lanes> lanesOfConstant(Attribute value,
                                     ArrayRef<Scalar> scalars) {
  SmallVector<APInt> numbers;
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (dense && !dense.getElementType().isIntOrIndexOrFloat())
    return std::nullopt;
  if (dense && dense.isSplat())
    value = dense.getSplatValue<Attribute>();
  for (Attribute part : isa<ArrayAttr>(value)
                            ? cast<ArrayAttr>(value).getValue()
                            : ArrayRef(value)) {
    if (auto integer = dyn_cast<IntegerAttr>(part))
      numbers.push_back(integer.getValue());
    else if (auto real = dyn_cast<FloatAttr>(part))
      numbers.push_back(real.getValue().bitcastToAPInt());
  }
  if (auto integers = dyn_cast<DenseIntElementsAttr>(value))
    llvm::append_range(numbers, integers);
  else if (auto reals = dyn_cast<DenseFPElementsAttr>(value))
    for (const APFloat &real : reals)
      numbers.push_back(real.bitcastToAPInt());
  if (numbers.size() != 1 && numbers.size() != scalars.size())
    return std::nullopt;

  Lanes lanes;
  for (auto [index, scalar] : llvm::enumerate(scalars)) {
    const APInt &number = numbers[index % numbers.size()];
    if (scalar.format && number.getBitWidth() != scalar.width)
      return std::nullopt;
    lanes.push_back({number.sextOrTrunc(scalar.width)});
  }
  return lanes;
}

static ArrayRef<Scalar> scalarsOfResult(Execution &execution) {
  return execution.machine.layout.formOf(execution.op->getResult(0).getType())
      ->lanes;
}

static void constant(Execution &execution) {
  Attribute value = execution.op->getAttr("value");
  if (auto integer = dyn_cast<IntegerAttr>(value);
      integer && execution.results.size() == 1)
    execution.results[0] = {
        integer.getValue().sextOrTrunc(execution.instruction.out.width)};
  else if (std::optional<Lanes> lanes =
               lanesOfConstant(value, scalarsOfResult(execution)))
    execution.give(*lanes);
  else
    execution.refuse();
}

static Meaning fillWith(Lane (*make)(Machine &, unsigned width)) {
  return [=](Execution &execution) {
    for (auto [scalar, result] :
         llvm::zip(scalarsOfResult(execution), execution.results))
      result = make(execution.machine, scalar.width);
  };
}

static void choose(Execution &execution) {
  ArrayRef<Lane> conditions = execution.operand(0), yes = execution.operand(1),
                 no = execution.operand(2);
  // The lanes of a memref have to stay numbers.
  if (execution.instruction.out.kind == Scalar::Pointer &&
      conditions.size() == 1 && conditions[0].poison.isFalse())
    return execution.give(execution.machine.branch(conditions[0].bits) ? yes
                                                                       : no);
  for (auto [index, result] : llvm::enumerate(execution.results)) {
    const Lane &condition = conditions[index % conditions.size()];
    result = select(condition.bits, yes[index], no[index]);
    result.poison |= condition.poison;
  }
}

static void bitcast(Execution &execution) {
  Machine &machine = execution.machine;
  if (isa<MemRefType>(execution.op->getResult(0).getType()))
    return execution.give(execution.operand(0));
  // All NaNs are alike, so the bits of one are not known.
  if (const llvm::fltSemantics *format = execution.instruction.in.format;
      format && format != execution.instruction.out.format) {
    machine.hasRounded = true;
    for (const Lane &lane : execution.operand(0))
      machine.assumeOfInput(lane.poison | ~isNan(lane.bits, *format));
  }
  execution.give(regroup(execution.operand(0), scalarsOfResult(execution)));
}

static bool isBetweenLikeContainers(Operation *cast) {
  if (cast->getNumOperands() != 1 || cast->getNumResults() != 1)
    return false;
  Type from = cast->getOperand(0).getType(), to = cast->getResult(0).getType();
  return from != to && isa<ShapedType>(from) &&
         from.getTypeID() == to.getTypeID();
}

/// A lowering's cast stands between two ways to hold one value.
static void convertRepresentation(Execution &execution) {
  Layout &layout = execution.machine.layout;
  Operation *op = execution.op;
  if (!layout.fits(op->getOperandTypes(), op->getResultTypes()))
    return execution.refuse();
  // In an input, nothing says what it does to the sizes or the layout.
  execution.machine.assumeOfInput(Term::truth(!isBetweenLikeContainers(op)));
  execution.give(regroup(execution.lanesOf(op->getOperands()),
                         *layout.lanesOf(op->getResultTypes())));
}

static void freeze(Execution &execution) {
  Machine &machine = execution.machine;
  for (auto [lane, result] :
       llvm::zip(execution.operand(0), execution.results)) {
    machine.assumeOfInput(~lane.poison);
    result = {lane.poison.isFalse()
                  ? lane.bits
                  : select(lane.poison,
                           machine.world.garbage(lane.bits.width()),
                           lane.bits)};
  }
}

void addValueOps(Table &table) {
  table.add("arith.constant index.constant index.bool.constant "
            "complex.constant llvm.mlir.constant",
            constant);
  table.add("ub.poison llvm.mlir.poison",
            fillWith([](Machine &, unsigned width) {
              return Lane::poisonOf(width);
            }));
  table.add("llvm.mlir.undef", fillWith([](Machine &machine, unsigned width) {
              return machine.unknown(width);
            }));
  table.add("llvm.mlir.zero llvm.intr.stacksave",
            fillWith([](Machine &, unsigned width) {
              return Lane{APInt(width, 0)};
            }));
  table.add("index.sizeof", fillWith([](Machine &, unsigned width) {
              return Lane{APInt(width, width)};
            }));
  table.add("vector.vscale llvm.intr.vscale",
            fillWith([](Machine &machine, unsigned width) {
              machine.isSample = true;
              return Lane{Term(width, vscale)};
            }));
  table.add("arith.select llvm.select", choose);
  table.add("arith.bitcast vector.bitcast llvm.bitcast", bitcast);
  table.add("builtin.unrealized_conversion_cast", convertRepresentation);
  table.add("llvm.freeze", freeze);
  table.add("vector.shape_cast vector.from_elements vector.to_elements "
            "complex.create llvm.addrspacecast "
            "memref.memory_space_cast memref.distinct_objects "
            "memref.assume_alignment",
            [](Execution &execution) {
              execution.give(execution.lanesOf(execution.op->getOperands()));
            });
  table.add("complex.re", [](Execution &execution) {
    execution.give(execution.operand(0).front());
  });
  table.add("complex.im", [](Execution &execution) {
    execution.give(execution.operand(0).back());
  });
  table.add("memref.prefetch affine.prefetch llvm.intr.prefetch "
            "llvm.intr.stackrestore llvm.intr.lifetime.start "
            "llvm.intr.lifetime.end llvm.intr.dbg.value llvm.intr.dbg.declare",
            [](Execution &) {});
}

} // namespace plumb::semantics
