// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory stock=memory
//
// Pass: canonicalize
// Pattern: fold of affine.linearize_index
// Cause: A poison operand is read as an integer constant.
// Upstream: https://github.com/llvm/llvm-project/issues/180106
// Uncounted: The plain tool does not show it.
func.func @offset() -> index {
  %row = ub.poison : index
  %col = arith.constant 2 : index
  %at = affine.linearize_index [%row, %col] by (6, 5) : index
  return %at : index
}
