#include "semantics/ops/Tosa.h"

#include "mlir/IR/TypeUtilities.h"

namespace plumb::semantics {

const Tensor &TosaOp::tensor(unsigned operand,
                             std::optional<size_t> rank) const {
  const Tensor &found = execution.tensor(operand);
  if (isa<TensorType>(op->getOperand(operand).getType()))
    for (const Term &size : found.sizes)
      machine.require(~isZero(size), "has an empty operand");
  if (rank.value_or(found.rank()) == found.rank())
    return found;
  machine.require(false, "has an operand of another rank");
  return machine.tensors.view(Point(*rank), found.scalars, nullptr);
}

Lane TosaOp::scalar(unsigned operand) const {
  const Tensor &found = tensor(operand);
  requireSameSizes(machine, found.sizes, Point(found.rank(), coordinate(1)));
  return found.at(Point(found.rank(), coordinate(0)))[0];
}

Lane TosaOp::zeroPoint(unsigned operand, const Calculator &to) const {
  Lane point = scalar(operand);
  Scalar from = onOperand(operand).scalar;
  // The zero of a float may have either sign.
  Term bits = from.format ? point.bits.bits(0, from.width - 1) : point.bits;
  if (from.format || from.width != 8)
    machine.require(isZero(bits),
                    "has a zero point that its type may not have");
  return from.format ? to.constant(0)
                     : to.convert(point, from, !isUnsigned(operand));
}

Point TosaOp::shape(unsigned operand, size_t count) const {
  Point numbers = machine.tensors.coordinatesOf(
      machine.tensors.elementsOf(tensor(operand)));
  machine.require(numbers.size() == count, "has a shape of another rank");
  numbers.resize(count, coordinate(0));
  return numbers;
}

size_t TosaOp::axisOf(const Tensor &tensor) const {
  size_t axis = integerIn(op, "axis");
  machine.require(axis < tensor.rank(), "has no such axis");
  return axis;
}

bool TosaOp::says(StringRef attribute, StringRef word) const {
  return mentions(op->getAttr(attribute), word);
}

bool TosaOp::isUnsigned(unsigned operand) const {
  return getElementTypeOrSelf(op->getOperand(operand)).isUnsignedInteger();
}

Calculator TosaOp::on(Type type) const {
  Type element = getElementTypeOrSelf(type);
  Scalar scalar = machine.layout.formOf(element)->lanes.front();
  // The specification has no sums of narrower integers, and in MLIR they wrap.
  return {machine,
          scalar,
          {.nsw = element.isSignlessInteger() && scalar.width >= 32}};
}

void TosaOp::give(Point sizes, std::function<Lane(Coordinates)> element,
                  bool isTotal) const {
  if (machine.isRunning())
    execution.give(machine.tensors.computed(
        std::move(sizes), onResult().scalar,
        [element = std::move(element)](Coordinates index) {
          return Lanes{element(index)};
        },
        isTotal));
}

Entries addTosa(Table &table, StringRef names,
                const std::function<void(const TosaOp &)> &run) {
  return table.add(names, [=](Execution &execution) { run({execution}); });
}

TosaCombiner extremeOf(const TosaOp &tosa, bool isMaximum) {
  Calculator on = tosa.onOperand(0);
  // The specification gives truth values no order.
  tosa.machine.specifiedIf(on.scalar.width != 1);
  std::string name = isMaximum ? "arith.max" : "arith.min";
  if (!on.scalar.format)
    return [on, name = name + (tosa.isUnsigned(0) ? "ui" : "si")](
               const Lane &a, const Lane &b) { return on(name, a, b); };
  return [on, ignoresNan = tosa.says("nan_mode", "IGNORE"),
          ofNumbers = name + "numf",
          ofAll = name + "imumf"](const Lane &a, const Lane &b) {
    // Of two zeros, either may be the result.
    bool areZeros = (a.bits | b.bits).bits(0, on.scalar.width - 1).isFalse();
    return on(ignoresNan || areZeros ? ofNumbers : ofAll, a, b);
  };
}

Lane clip(const Lane &lane, unsigned width, bool isUnsigned) {
  unsigned wide = std::max(lane.bits.width(), width) + 1;
  Term value = lane.bits.sext(wide),
       least = isUnsigned ? APInt(wide, 0)
                          : APInt::getSignedMinValue(width).sext(wide),
       most = (isUnsigned ? APInt::getMaxValue(width)
                          : APInt::getSignedMaxValue(width))
                  .zext(wide);
  return {
      select(slt(value, least), least, select(slt(most, value), most, value))
          .zext(width),
      lane.poison};
}

Lane applyScale(const Lane &value, const Lane &multiplier, const Lane &shift,
                bool roundsTwice) {
  Term wide = value.bits.sext(64), count = shift.bits.zext(64),
       half = lshr(shl(coordinate(1), count), coordinate(1));
  if (roundsTwice)
    half = half + select(ult(coordinate(31), count),
                         select(wide.isNegative(), coordinate(-(1 << 30)),
                                coordinate(1 << 30)),
                         coordinate(0));
  return {ashr((wide * multiplier.bits.sext(64)) + half, count),
          value.poison | multiplier.poison | shift.poison |
              ult(coordinate(63), count)};
}

/// A region takes the operands after the first, or else sees them from outside.
static void chooseInTosa(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  Region &region = tosa.op->getRegion(
      machine.branch(machine.defined(tosa.scalar(0))) ? 0 : 1);
  Lanes arguments = tosa.execution.lanesOf(
      tosa.op->getOperands().drop_front().take_front(region.getNumArguments()));
  tosa.execution.give(machine.run(region, arguments).operands);
}

static void loopRegions(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  Lanes carried = tosa.execution.lanesOf(tosa.op->getOperands());
  while (machine.isRunning()) {
    Machine::Exit exit = machine.run(tosa.op->getRegion(0), carried);
    if (!machine.isRunning())
      return;
    const Tensor &goesOn =
        tosa.execution.tensor(exit.terminator->getOperand(0));
    if (!machine.branch(
            machine.defined(goesOn.at(Point(goesOn.rank(), coordinate(0)))[0])))
      return tosa.execution.give(carried);
    carried = machine.run(tosa.op->getRegion(1), carried).operands;
  }
}

void addTosaOps(Table &table) {
  table.addPassive("tosa.yield");
  table
      .add("tosa.const tosa.const_shape",
           [](Execution &execution) {
             giveConstantTensor(execution, execution.op->getAttr("values"));
           })
      .consuming("values");
  addTosa(table, "tosa.cond_if", chooseInTosa);
  addTosa(table, "tosa.while_loop", loopRegions);
  addTosaElementwiseOps(table);
  addTosaLayoutOps(table);
  addTosaReductions(table);
}

} // namespace plumb::semantics
