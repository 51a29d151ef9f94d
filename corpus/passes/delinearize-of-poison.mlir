// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of affine.delinearize_index
// Cause: A poison index is read as an integer constant.
// Uncounted: The plain tool does not show it.
func.func @f() -> (index, index) {
  %p = ub.poison : index
  %r:2 = affine.delinearize_index %p into (3, 5) : index, index
  return %r#0, %r#1 : index, index
}
