// RUN: circt-opt %s --seq-reg-of-vec-to-mem
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=dangling-use stock=dangling-use
//
// Pass: seq-reg-of-vec-to-mem
// Pattern: none
// Cause: It erases the ops of a register that it has made a memory of, though one of them has
//   another user.
hw.module @f(in %clock : !seq.clock, in %at : i2, in %x : i8, in %writes : i1, out all : !hw.array<4xi8>, out one : i8) {
  %one = hw.array_get %cells[%at] : !hw.array<4xi8>, i2
  %written = hw.array_inject %cells[%at], %x : !hw.array<4xi8>, i2
  %next = comb.mux %writes, %written, %cells : !hw.array<4xi8>
  %cells = seq.firreg %next clock %clock : !hw.array<4xi8>
  hw.output %written, %one : !hw.array<4xi8>, i8
}
