// What the ops of the pair dialect compute, for mlir-plumb --semantics.
#include "plumb/Semantics.h"

using namespace plumb::plugin;

/// Gives the smaller of two signed integers, and then the larger.
static void giveInOrder(Op &op, Bits a, Bits b) {
  Bits isInOrder = slt(a, b);
  op.give({select(isInOrder, a, b), select(isInOrder, b, a)});
}

static void giveSums(Op &op, unsigned lhs, unsigned rhs) {
  if (op.operandTypes[0].parameters()[0][0] != 'i')
    return op.refuse();
  std::vector<Bits> a = op.fields(lhs), b = op.fields(rhs);
  op.give({a[0] + b[0], a[1] + b[1]});
}

PLUMB_SEMANTICS(table) {
  table.takesPoison("pair");
  table.type("pair.of", [](const Type &type) {
    return std::vector<Type>(2, type.parameters()[0]);
  });
  table.op("pair.make", [](Op &op) {
    op.give(op.fields(0));
    op.give(op.fields(1));
  });
  table.op("pair.split", [](Op &op) { op.give(op.fields(0)); });
  table.op("pair.add", [](Op &op) { giveSums(op, 0, 1); });
  table.op("pair.double", [](Op &op) { giveSums(op, 0, 0); });
  table.op("pair.order", [](Op &op) { giveInOrder(op, op[0], op[1]); });
  table.op("pair.sort", [](Op &op) {
    std::vector<Bits> parts = op.fields(0);
    if (op.operandTypes[0].parameters()[0][0] != 'i')
      return op.refuse();
    giveInOrder(op, parts[0], parts[1]);
  });
}
