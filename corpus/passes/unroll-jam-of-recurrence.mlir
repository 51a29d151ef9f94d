// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-unroll-jam
// Pattern: none
// Cause: The copies of the body run side by side from the same start, although the loop carries a
//   value that is no reduction.
// Confirmed: mlir-runner shows it.
func.func @flip(%x: i32) -> i32 {
  %r = affine.for %i = 0 to 2 iter_args(%v = %x) -> i32 {
    %next = arith.subi %x, %v : i32
    affine.yield %next : i32
  }
  return %r : i32
}
