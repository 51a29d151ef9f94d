// RUN: circt-opt %s '--pass-pipeline=builtin.module(hw.module(convert-comb-to-synth))'
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-comb-to-synth
// Pattern: CombShlOpConversion
// Cause: It builds a tree of multiplexers that has no leaf.
hw.module @f(in %x : i0, out shifted : i0) {
  %shifted = comb.shl %x, %x : i0
  hw.output %shifted : i0
}
