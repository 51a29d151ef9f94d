// RUN: mlir-opt %s --scf-for-loop-peeling=peel-front=true
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: scf-for-loop-peeling
// Pattern: ForLoopPeelingPattern
// Cause: The first iteration is peeled off and always runs, although bounds that are not constant
//   may give no iteration at all.
// Upstream: https://github.com/llvm/llvm-project/issues/223232
// Same-as: peeling-of-empty-loop
// Confirmed: mlir-runner shows it.
func.func @bump(%from: index, %to: index, %x: i32) -> i32 {
  %one = arith.constant 1 : index
  %r = scf.for %i = %from to %to step %one iter_args(%v = %x) -> i32 {
    %next = arith.addi %v, %v : i32
    scf.yield %next : i32
  }
  return %r : i32
}
