// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-unroll
// Pattern: none
// Cause: When a loop that yields its induction variable is unrolled, it yields the variable of the
//   first copy of the body and not of the last.
// Confirmed: mlir-runner shows it.
func.func @last(%start: index) -> index {
  %r = affine.for %i = 0 to 4 iter_args(%seen = %start) -> index {
    %twice = arith.addi %seen, %seen : index
    affine.yield %i : index
  }
  return %r : index
}
