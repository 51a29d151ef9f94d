// The ops that make a value or hand it on, whatever its type.
#include "compat/IR.h"
#include "semantics/ops/Latitude.h"

namespace plumb::semantics {

std::optional<Lanes> lanesOfConstant(Attribute value,
                                     ArrayRef<Scalar> scalars) {
  SmallVector<APInt> numbers;
  auto dense = dyn_cast<compat::DenseNumbersAttr>(value);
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

Attribute attributeOf(const Lane &lane, Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(
        type, APFloat(real.getFloatSemantics(), lane.bits.number()));
  return IntegerAttr::get(type, type.isIndex() ? lane.bits.number().sext(64)
                                               : lane.bits.number());
}

static ArrayRef<Scalar> scalarsOfResult(Execution &execution) {
  return execution.machine.layout.formOf(execution.op->getResult(0).getType())
      ->lanes;
}

static void constant(Execution &execution) {
  Attribute value = execution.op->getAttr("value");
  if (execution.instruction.out.kind == Scalar::Handle)
    giveConstantTensor(execution, value);
  else if (auto integer = dyn_cast<IntegerAttr>(value);
           integer && execution.results.size() == 1)
    execution.results[0] = {
        integer.getValue().sextOrTrunc(execution.instruction.out.width)};
  else if (std::optional<Lanes> lanes =
               lanesOfConstant(value, scalarsOfResult(execution)))
    execution.give(*lanes);
  else
    execution.refuse();
}

static Table::Run fillWith(Lane (*make)(Machine &, unsigned width)) {
  return [=](Execution &execution) {
    for (auto [scalar, result] :
         llvm::zip(scalarsOfResult(execution), execution.results))
      result = make(execution.machine, scalar.width);
  };
}

static bool hasDynamicShape(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && !tensor.hasStaticShape();
}

static void choose(Execution &execution) {
  Machine &machine = execution.machine;
  ArrayRef<Lane> conditions = execution.operand(0), yes = execution.operand(1),
                 no = execution.operand(2);
  const Scalar &scalar = execution.instruction.out;
  const Flags &flags = execution.instruction.flags;
  if (scalar.format && flags.nsz)
    machine.narrow(Narrowing::TrustedAttribute);
  if (Operation *op = execution.op; hasDynamicShape(op->getResult(0).getType()))
    machine.require(areEqual(execution.tensor(op->getOperand(1)).sizes,
                             execution.tensor(op->getOperand(2)).sizes),
                    "has operands of different shapes");
  for (auto [index, result] : llvm::enumerate(execution.results)) {
    Lane condition = conditions[index % conditions.size()];
    // A handle, and the lanes of a memref, have to stay numbers.
    if ((scalar.kind == Scalar::Pointer || scalar.kind == Scalar::Handle) &&
        !condition.bits.isKnown())
      condition.bits = Term::truth(machine.branch(condition.bits));
    result = machine.select(condition.bits, yes[index], no[index]);
    result.poison |= condition.poison;
    if (scalar.format && result.bits.width() == scalar.width)
      result.poison |= isRuledOut(flags, result.bits, *scalar.format);
  }
}

static void bitcast(Execution &execution) {
  if (isa<MemRefType>(execution.op->getResult(0).getType()))
    return execution.give(execution.operand(0));
  // Lanes of another width lie as they would in memory.
  execution.give(regroup(execution.operand(0), scalarsOfResult(execution),
                         execution.machine.layout.isBigEndian));
  // Even the sign of a zero shows in the bits.
  if (execution.instruction.in.format)
    for (Lane &lane : execution.results)
      lane.bits.addTaint(taint::inexact);
}

static bool isBetweenLikeContainers(Operation *cast) {
  if (cast->getNumOperands() != 1 || cast->getNumResults() != 1)
    return false;
  Type from = cast->getOperand(0).getType(), to = cast->getResult(0).getType();
  return from != to && isa<ShapedType>(from) &&
         (from.getTypeID() == to.getTypeID() ||
          (isa<TensorType>(from) && isa<TensorType>(to)));
}

/// A lowering to SPIR-V holds a memref as a pointer.
static void convertBarePointer(Execution &execution) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !machine.isOutput())
    return execution.refuse();
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (auto memref = dyn_cast<MemRefType>(from);
      memref && machine.layout.isBarePointer(to, memref))
    return execution.give(execution.operand(0)[1]);
  auto memref = dyn_cast<MemRefType>(to);
  if (!memref || !memref.hasStaticShape() || !memref.getLayout().isIdentity() ||
      !machine.layout.isBarePointer(from, memref))
    return execution.refuse();
  execution.give(View(machine, memref, Shape(memref.getShape()))
                     .placeAt(machine.memory.resolve(execution.operand(0)[0]))
                     .lanes());
}

/// A lowering's cast stands between two ways to hold one value.
static void convertRepresentation(Execution &execution) {
  Layout &layout = execution.machine.layout;
  Operation *op = execution.op;
  if (!layout.fits(op->getOperandTypes(), op->getResultTypes()))
    return convertBarePointer(execution);
  // In an input, nothing says what it does to the sizes or the layout.
  if (!execution.machine.isOutput())
    execution.machine.specifiedIf(!isBetweenLikeContainers(op));
  execution.give(regroup(execution.lanesOf(op->getOperands()),
                         *layout.lanesOf(op->getResultTypes())));
}

static void freeze(Execution &execution) {
  Machine &machine = execution.machine;
  // In bytecode, a term does not show its poison.
  machine.assume(!machine.bytecode, Narrowing::Steps);
  for (auto [lane, result] :
       llvm::zip(execution.operand(0), execution.results)) {
    result = lane;
    result.poison = {};
    // From here on, all uses see the same bits.
    if (lane.bits.isOpen())
      result.bits =
          lane.bits.untainted().openUp(taint::pick, lane.bits.openBits());
    if (lane.bits.isOpen() && !lane.bits.isFree())
      machine.narrowBy(lane.bits);
    if (!lane.poison.isFalse())
      result.bits = select(
          lane.poison,
          machine.choose(taint::pick, machine.freshKey(), lane.bits.width()),
          result.bits);
  }
}

void addValueOps(Table &table) {
  table
      .add("arith.constant index.constant index.bool.constant "
           "complex.constant llvm.mlir.constant",
           constant)
      .consuming("value")
      .total();
  table
      .add("ub.poison llvm.mlir.poison",
           fillWith(
               [](Machine &, unsigned width) { return Lane::poisonOf(width); }))
      .consuming("value")
      .total();
  table.add("llvm.mlir.undef", fillWith([](Machine &machine, unsigned width) {
              return Lane{
                  machine.choose(taint::undef, machine.freshKey(), width)};
            }));
  table.add("llvm.mlir.zero", fillWith([](Machine &, unsigned width) {
              return Lane{APInt(width, 0)};
            }));
  table.add("index.sizeof", fillWith([](Machine &, unsigned width) {
              return Lane{APInt(width, width)};
            }));
  table.add("vector.vscale llvm.intr.vscale",
            fillWith([](Machine &machine, unsigned width) {
              return Lane{Term(width, machine.layout.vscale)};
            }));
  table.add("arith.select llvm.select", choose).consuming(fastMath).total();
  table
      .add("arith.bitcast vector.bitcast llvm.bitcast complex.bitcast", bitcast)
      .total();
  table.add("builtin.unrealized_conversion_cast", convertRepresentation)
      .total();
  table.add("llvm.freeze", freeze);
  table
      .add("vector.shape_cast vector.from_elements vector.to_elements "
           "complex.create",
           [](Execution &execution) {
             execution.give(execution.lanesOf(execution.op->getOperands()));
           })
      .total();
  table
      .add("complex.re",
           [](Execution &execution) {
             execution.give(execution.operand(0).front());
           })
      .trusting(fastMath)
      .total();
  table
      .add("complex.im",
           [](Execution &execution) {
             execution.give(execution.operand(0).back());
           })
      .trusting(fastMath)
      .total();
  table
      .add("memref.prefetch affine.prefetch llvm.intr.prefetch "
           "llvm.intr.dbg.value llvm.intr.dbg.declare",
           [](Execution &) {})
      .consuming("isWrite localityHint isDataCache map rw hint cache varInfo "
                 "locationExpr");
}

} // namespace plumb::semantics
