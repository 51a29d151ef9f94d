// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: MulIMulIConstant
// Newer: shows
// Cause: Two constants are merged and nsw is kept, although the new constant wraps.
// Same-as: nsw-constants-merged
func.func @f(%x: i8) -> i8 {
  %high = arith.constant 64 : i8
  %low = arith.constant 2 : i8
  %inner = arith.muli %x, %high overflow<nsw> : i8
  %r = arith.muli %inner, %low overflow<nsw> : i8
  return %r : i8
}
