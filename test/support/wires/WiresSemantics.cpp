// What the ops of the wire dialect compute. With MISTAKEN, one meaning is
// wrong.
#include "plumb/Semantics.h"

using namespace plumb::plugin;

PLUMB_SEMANTICS(table) {
  table.function("wire.circuit", "wire.out");
  table.op("wire.const", [](Op &op) {
    op.give(op.constant(op.widthOf(op.resultTypes[0]), op.attribute("value")));
  });
  table.op("wire.add", [](Op &op) { op.give(op[0] + op[1]); });
  table.op("wire.xor", [](Op &op) { op.give(op[0] ^ op[1]); });
  table.op("wire.join", [](Op &op) {
    op.give(MISTAKEN ? concat(op[1], op[0]) : concat(op[0], op[1]));
  });
  table.op("wire.slice", [](Op &op) {
    op.give(op[0].slice(op.attribute("lowest").number(),
                        op.widthOf(op.resultTypes[0])));
  });
  table.op("wire.delay", [](Op &op) {
    Bits held = op.state(op[0].like(0));
    op.setNext(held, op[0]);
    op.give(held);
  });
  table.op("wire.compress", [](Op &op) {
    Bits part = op.anything(op[0].width);
    op.give({part, op[0] + op[1] + op[2] - part});
  });
}
