// RUN: mlir-opt %s --affine-loop-coalescing
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: affine-loop-coalescing
// Pattern: none
// Cause: The inner loop yields its own induction variable, which is used as a replacement after it
//   was erased.
func.func @f(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %n step %one iter_args(%outer = %zero) -> index {
    %last = scf.for %j = %zero to %n step %one iter_args(%inner = %outer) -> index {
      scf.yield %j : index
    }
    scf.yield %last : index
  }
  return %r : index
}
