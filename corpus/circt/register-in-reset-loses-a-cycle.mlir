// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of seq.firreg
// Cause: A register whose synchronous reset is always on becomes its reset value. If that is no
//   constant, it now shows a cycle early.
hw.module @f(in %clock : !seq.clock, in %x : i8, in %y : i8, out held : i8) {
  %on = hw.constant true
  %held = seq.firreg %x clock %clock reset sync %on, %y : i8
  hw.output %held : i8
}
