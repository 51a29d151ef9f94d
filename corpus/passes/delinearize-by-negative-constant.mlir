// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: fold of affine.delinearize_index
// Newer: shows
// Cause: A constant basis is made static although it is negative, which only a dynamic one may be.
// Unusual: The input would have undefined behaviour if it ran.
func.func @f(%i: index) -> (index, index) {
  %basis = arith.constant -2 : index
  %r:2 = affine.delinearize_index %i into (3, %basis) : index, index
  return %r#0, %r#1 : index, index
}
