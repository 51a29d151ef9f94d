// RUN: circt-opt %s --convert-comb-to-arith
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-comb-to-arith
// Pattern: DivOpConversion
// Cause: It guards against a divisor of 0, but `arith.divsi` is also undefined for the least
//   integer and -1, where `comb.divs` wraps.
hw.module @f(in %x : i8, in %y : i8, out quotient : i8) {
  %quotient = comb.divs %x, %y : i8
  hw.output %quotient : i8
}
