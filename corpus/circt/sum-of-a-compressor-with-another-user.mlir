// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: FoldAddIntoCompress
// Cause: If the first result of a compressor has another user, the pattern adds both that result
//   and all the compressor's operands.
// Confirmed: With 1 for the input, CIRCT's own lowering and folders give a sum of 4 without the
//   pass, and 7 with it.
hw.module @f(in %x : i4, out sum : i4, out part : i4) {
  %parts:2 = datapath.compress %x, %x, %x : i4 [3 -> 2]
  %sum = comb.add %x, %parts#0, %parts#1 : i4
  hw.output %sum, %parts#0 : i4, i4
}
