#include "Circt.h"

namespace plumb::circt {

static std::vector<Bits> withInversions(Op &op) {
  std::vector<Bits> inputs;
  for (const Attribute &isInverted : op.attribute("inverted").elements) {
    Bits input = op[inputs.size()];
    inputs.push_back(isInverted.number() != 0 ? ~input : input);
  }
  return inputs;
}

/// Each bit of the result is set if at least so many inputs have it set.
static void giveVote(Op &op, const std::vector<Bits> &inputs, size_t needed) {
  std::vector<Bits> atLeast(needed + 1, op.constant(widthOfResult(op), 0));
  atLeast[0] = ~atLeast[0];
  for (Bits input : inputs)
    for (size_t count = needed; count > 0; --count)
      atLeast[count] = atLeast[count] | (atLeast[count - 1] & input);
  op.give(atLeast[needed]);
}

/// Gives any results that add up to `sum`.
static void giveSummands(Op &op, Bits sum) {
  for (size_t left = op.resultTypes.size(); left > 1; --left) {
    Bits part = op.anything(sum.width);
    op.give(part);
    sum = sum - part;
  }
  op.give(sum);
}

void addSynthesis(Table &table) {
  table.op("synth.aig.and_inv", [](Op &op) {
    Bits all = op.constant(widthOfResult(op), -1);
    for (Bits input : withInversions(op))
      all = all & input;
    op.give(all);
  });
  table.op("synth.mig.maj_inv", [](Op &op) {
    giveVote(op, withInversions(op), (op.operandTypes.size() / 2) + 1);
  });
  table.op("datapath.compress", [](Op &op) {
    Bits sum = op[0];
    for (unsigned index = 1; index < op.operandTypes.size(); ++index)
      sum = sum + op[index];
    giveSummands(op, sum);
  });
  table.op("datapath.partial_product",
           [](Op &op) { giveSummands(op, op[0] * op[1]); });
  table.op("datapath.pos_partial_product",
           [](Op &op) { giveSummands(op, (op[0] + op[1]) * op[2]); });
}

} // namespace plumb::circt
