// RUN: mlir-opt %s --scf-for-loop-peeling
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: scf-for-loop-peeling
// Pattern: ForLoopPeelingPattern
// Cause: The peeled iteration runs although the lower bound lies above the upper.
// Upstream: https://github.com/llvm/llvm-project/issues/223232
// Confirmed: mlir-runner shows it.
func.func @f(%from: index, %to: index) -> index {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %count = scf.for %i = %from to %to step %two iter_args(%n = %zero) -> index {
    %more = arith.addi %n, %two : index
    scf.yield %more : index
  }
  return %count : index
}
