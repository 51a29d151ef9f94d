// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=hang stock=hang
//
// Pass: canonicalize
// Pattern: ArrayInjectToSameIndex
// Cause: Two injections at one index that feed each other are rewritten for ever.
// Unusual: The input has a combinational cycle.
hw.module @f(in %at : i1, in %x : i1, out all : !hw.array<2xi1>) {
  %first = hw.array_inject %second[%at], %x : !hw.array<2xi1>, i1
  %same = hw.bitcast %first : (!hw.array<2xi1>) -> !hw.array<2xi1>
  %second = hw.array_inject %same[%at], %x : !hw.array<2xi1>, i1
  hw.output %second : !hw.array<2xi1>
}
