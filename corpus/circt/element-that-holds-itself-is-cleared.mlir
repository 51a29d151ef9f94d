// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: pattern of seq.firreg
// Cause: An element that only feeds itself is given 0 as its next value. So it changes at the first
//   edge, where it kept its first value.
// Uncounted: The rewrite is meant, and CIRCT may count such an element as undefined in every cycle.
hw.module @f(in %clock : !seq.clock, in %x : i1, out held : !hw.array<2xi1>) {
  %one = hw.constant true
  %held = seq.firreg %next clock %clock : !hw.array<2xi1>
  %kept = hw.array_get %held[%one] : !hw.array<2xi1>, i1
  %next = hw.array_create %kept, %x : i1
  hw.output %held : !hw.array<2xi1>
}
