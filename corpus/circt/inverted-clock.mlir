// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: canonicalize
// Pattern: pattern of synth.aig.and_inv
// Cause: The op verifies on any type, and its pattern asks for the width of an integer.
// Unusual: CIRCT makes this op only on integers.
hw.module @f(in %clock : !seq.clock, out inverted : !seq.clock) {
  %inverted = synth.aig.and_inv not %clock : !seq.clock
  hw.output %inverted : !seq.clock
}
