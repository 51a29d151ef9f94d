// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: pattern of comb.add
// Cause: An extract of no bits makes the highest bit that is needed wrap around, and the sum is
//   narrowed to nothing.
hw.module @f(in %x : i8, in %y : i8, out low : i3) {
  %sum = comb.add %x, %y : i8
  %low = comb.extract %sum from 0 : (i8) -> i3
  %nothing = comb.extract %sum from 0 : (i8) -> i0
  hw.output %low : i3
}
