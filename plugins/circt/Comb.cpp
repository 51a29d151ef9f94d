#include "Circt.h"

#include <array>

namespace plumb::circt {
using Binary = Bits (*)(Bits, Bits);

static Table::Meaning overAllOperands(Binary combine) {
  return [=](Op &op) {
    Bits total = op[0];
    for (unsigned index = 1; index < op.operandTypes.size(); ++index)
      total = combine(total, op[index]);
    op.give(total);
  };
}

/// A division by zero gives some value, and is no undefined behaviour.
static Table::Meaning dividing(Binary divide) {
  return [=](Op &op) {
    Bits divisor = op[1];
    op.give(select(eq(divisor, divisor.like(0)), op.anything(divisor.width),
                   divide(op[0], divisor)));
  };
}

static void compare(Op &op) {
  Bits a = op[0], b = op[1], same = eq(a, b);
  // The last four are the comparisons that treat x and z in their own ways.
  std::array outcomes{same,       ~same,     slt(a, b),  ~slt(b, a), slt(b, a),
                      ~slt(a, b), ult(a, b), ~ult(b, a), ult(b, a),  ~ult(a, b),
                      same,       ~same,     same,       ~same};
  if (size_t predicate = op.attribute("predicate").number();
      predicate < outcomes.size())
    op.give(outcomes[predicate]);
  else
    op.refuse();
}

static void lookUp(Op &op) {
  Bits row = concatenate(op), found = op.constant(1, 0);
  std::int64_t number = 0;
  for (const Attribute &entry : op.attribute("lookupTable").elements)
    found = select(eq(row, row.like(number++)), op.constant(1, entry), found);
  op.give(found);
}

void addComb(Table &table) {
  table.op("comb.add", overAllOperands(operator+));
  table.op("comb.sub", overAllOperands(operator-));
  table.op("comb.mul", overAllOperands(operator*));
  table.op("comb.and", overAllOperands(operator&));
  table.op("comb.or", overAllOperands(operator|));
  table.op("comb.xor", overAllOperands(operator^));
  table.op("comb.shl", overAllOperands(shl));
  table.op("comb.shru", overAllOperands(lshr));
  table.op("comb.shrs", overAllOperands(ashr));
  table.op("comb.divu", dividing(udiv));
  table.op("comb.divs", dividing(sdiv));
  table.op("comb.modu", dividing(urem));
  table.op("comb.mods", dividing(srem));
  table.op("comb.icmp", compare);
  table.op("comb.truth_table", lookUp);
  table.op("comb.mux", [](Op &op) { op.give(select(op[0], op[1], op[2])); });
  table.op("comb.concat", [](Op &op) { op.give(concatenate(op)); });
  table.op("comb.extract", [](Op &op) {
    op.give(op[0].slice(op.attribute("lowBit").number(), widthOfResult(op)));
  });
  table.op("comb.replicate", [](Op &op) {
    Bits part = op[0];
    for (unsigned left = widthOfResult(op); left > 0 && part.width != 0;
         left -= part.width)
      op.give(part);
  });
  table.op("comb.reverse", [](Op &op) {
    Bits all = op[0];
    for (unsigned bit = all.width; bit-- > 0;)
      op.give(all.slice(bit, 1));
  });
  table.op("comb.parity", [](Op &op) {
    Bits all = op[0], isOdd = op.constant(1, 0);
    for (unsigned bit = 0; bit < all.width; ++bit)
      isOdd = isOdd ^ all.slice(bit, 1);
    op.give(isOdd);
  });
}

} // namespace plumb::circt
