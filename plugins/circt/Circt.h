// Meanings for CIRCT's core dialects, from their documentation. Each bit is 0
// or 1, and never x or z.
#pragma once

#include "plumb/Semantics.h"

namespace plumb::circt {
using namespace plugin;

void addComb(Table &table);
void addHw(Table &table);
void addSeq(Table &table);
/// `synth` and `datapath`.
void addSynthesis(Table &table);

/// The operands side by side, with the first one highest.
inline Bits concatenate(Op &op) {
  Bits all = op.constant(0, 0);
  for (unsigned index = 0; index < op.operandTypes.size(); ++index)
    all = concat(all, op[index]);
  return all;
}

inline unsigned widthOfResult(Op &op) { return op.widthOf(op.resultTypes[0]); }

/// An op that gives the bits of its operand.
inline void passOn(Op &op) { op.give(op.fields(0)); }

} // namespace plumb::circt
