#include "Circt.h"

PLUMB_SEMANTICS(table) {
  using namespace plumb::circt;
  table.function("hw.module", "hw.output");
  // Without x and z, `twoState` changes nothing. The others are names.
  for (const char *attribute : {"twoState", "name", "inner_sym"})
    table.ignore(attribute);
  addComb(table);
  addHw(table);
  addSeq(table);
  addSynthesis(table);
}
