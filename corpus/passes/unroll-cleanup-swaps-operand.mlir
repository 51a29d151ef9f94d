// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-unroll
// Pattern: none
// Cause: The clean-up loop has every use of an initial value replaced, and so two iteration
//   arguments that start equal get the same result.
// Confirmed: mlir-runner shows it.
func.func @count(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r:2 = affine.for %i = 0 to 5 iter_args(%up = %x, %down = %x) -> (i32, i32) {
    %more = arith.addi %up, %one : i32
    %less = arith.subi %down, %one : i32
    affine.yield %more, %less : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
