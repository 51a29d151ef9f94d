// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: FoldCompressIntoCompress
// Cause: It counts a result that has another user, and also the operands behind it.
// Same-as: sum-of-a-compressor-with-another-user
hw.module @f(in %x : i4, in %y : i4, out sum : i4, out part : i4) {
  %inner:2 = datapath.compress %x, %x, %x : i4 [3 -> 2]
  %outer:2 = datapath.compress %y, %inner#0, %inner#1 : i4 [3 -> 2]
  %sum = comb.add %outer#0, %outer#1 : i4
  hw.output %sum, %inner#0 : i4, i4
}
