// RUN: mlir-opt %s --test-loop-unrolling=unroll-factor=2
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-loop-unrolling
// Pattern: none
// Cause: With bounds that are not constant, a negative trip count makes the clean-up loop start
//   below the lower bound, and run.
// Confirmed: mlir-runner shows it.
func.func @bump(%from: index, %to: index, %x: i32) -> i32 {
  %two = arith.constant 2 : index
  %r = scf.for %i = %from to %to step %two iter_args(%v = %x) -> i32 {
    %next = arith.addi %v, %v : i32
    scf.yield %next : i32
  }
  return %r : i32
}
