// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: SubILHSAddConstant
// Newer: shows
// Cause: Two constants are merged and nsw is kept, although the new constant wraps.
// Same-as: nsw-constants-merged
func.func @f(%x: i8) -> i8 {
  %high = arith.constant 100 : i8
  %low = arith.constant -100 : i8
  %inner = arith.addi %x, %low overflow<nsw> : i8
  %r = arith.subi %high, %inner overflow<nsw> : i8
  return %r : i8
}
