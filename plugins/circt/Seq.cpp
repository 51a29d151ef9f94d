// A clock is its level. A register samples its operands in a cycle in which its
// clock is high after it was low, and shows the new value from the next cycle.
#include "Circt.h"

namespace plumb::circt {

static Bits rises(Op &op, Bits clock) {
  Bits wasHigh = op.state(clock.like(1));
  op.setNext(wasHigh, clock);
  return clock & ~wasHigh;
}

/// The operands are the input, the clock, perhaps an enable, and perhaps a
/// reset with its value.
static void hold(Op &op, Bits first, bool hasEnable, bool isAsynchronous) {
  Bits held = op.state(first), next = op[0];
  unsigned reset = hasEnable ? 3 : 2;
  bool hasReset = op.operandTypes.size() > reset;
  if (hasEnable)
    next = select(op[2], next, held);
  if (hasReset)
    next = select(op[reset], op[reset + 1], next);
  next = select(rises(op, op[1]), next, held);
  auto resetNow = [&](Bits value) {
    return hasReset && isAsynchronous ? select(op[reset], op[reset + 1], value)
                                      : value;
  };
  op.setNext(held, resetNow(next));
  op.give(resetNow(held));
}

void addSeq(Table &table) {
  table.type("seq.clock", [](const Type &) { return std::vector<Type>{"i1"}; });
  table.op("seq.to_clock", passOn);
  table.op("seq.from_clock", passOn);
  table.op("seq.clock_inv", [](Op &op) { op.give(~op[0]); });
  table.op("seq.clock_mux",
           [](Op &op) { op.give(select(op[0], op[1], op[2])); });
  table.op("seq.const_clock", [](Op &op) {
    bool isHigh = op.attribute("value").text.find("high") != std::string::npos;
    op.give(op.constant(1, isHigh));
  });
  // The enable counts as it is at the rising edge.
  table.op("seq.clock_gate", [](Op &op) {
    Bits enable = op.operandTypes.size() > 2 ? op[1] | op[2] : op[1],
         latched = op.state(op.anything(1)),
         isOpen = select(rises(op, op[0]), enable, latched);
    op.setNext(latched, isOpen);
    op.give(op[0] & isOpen);
  });
  // An initial value has a type without a meaning, so these have none then.
  table.op("seq.compreg", [](Op &op) {
    hold(op, op.anything(widthOfResult(op)), /*hasEnable=*/false,
         /*isAsynchronous=*/false);
  });
  table.op("seq.compreg.ce", [](Op &op) {
    hold(op, op.anything(widthOfResult(op)), /*hasEnable=*/true,
         /*isAsynchronous=*/false);
  });
  table.op("seq.firreg", [](Op &op) {
    Attribute preset = op.attribute("preset");
    unsigned width = widthOfResult(op);
    hold(op, preset ? op.constant(width, preset) : op.anything(width),
         /*hasEnable=*/false, static_cast<bool>(op.attribute("isAsync")));
  });
}

} // namespace plumb::circt
