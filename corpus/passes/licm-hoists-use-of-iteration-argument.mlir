// RUN: mlir-opt %s --affine-loop-invariant-code-motion
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: affine-loop-invariant-code-motion
// Pattern: none
// Cause: The operands of a region's terminator are not checked, so an op that yields an iteration
//   argument is hoisted.
// Upstream: https://github.com/llvm/llvm-project/issues/216545
func.func @f(%x: i32, %m: vector<2xi1>) -> i32 {
  %r = affine.for %i = 0 to 3 iter_args(%v = %x) -> i32 {
    %same = vector.mask %m { vector.yield %v : i32 } : vector<2xi1> -> i32
    affine.yield %same : i32
  }
  return %r : i32
}
