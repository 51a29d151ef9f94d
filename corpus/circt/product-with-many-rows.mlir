// RUN: circt-opt %s '--pass-pipeline=builtin.module(hw.module(convert-datapath-to-comb))'
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-datapath-to-comb
// Pattern: DatapathPartialProductOpConversion
// Cause: It reads one bit of an operand for each result, and so reads past the last.
// Unusual: CIRCT's own passes ask for no more rows than bits.
hw.module @f(in %x : i2, in %y : i2, out row : i2) {
  %rows:3 = datapath.partial_product %x, %y : (i2, i2) -> (i2, i2, i2)
  hw.output %rows#0 : i2
}
