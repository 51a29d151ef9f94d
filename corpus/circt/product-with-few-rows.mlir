// RUN: circt-opt %s '--pass-pipeline=builtin.module(hw.module(convert-datapath-to-comb))'
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-datapath-to-comb
// Pattern: DatapathPartialProductOpConversion
// Cause: It makes one row for each result and drops the rest, so the results do not add up to the
//   product.
// Unusual: CIRCT's own passes ask for fewer rows only where the upper bits are 0.
hw.module @f(in %x : i4, in %y : i4, out product : i4) {
  %rows:2 = datapath.partial_product %x, %y : (i4, i4) -> (i4, i4)
  %product = comb.add %rows#0, %rows#1 : i4
  hw.output %product : i4
}
