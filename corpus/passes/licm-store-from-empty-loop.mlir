// RUN: mlir-opt %s --affine-loop-invariant-code-motion
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-invariant-code-motion
// Pattern: none
// Cause: A store is hoisted out of a loop that never runs.
// Upstream: https://github.com/llvm/llvm-project/pull/189165
// Confirmed: mlir-runner shows it.
func.func @untouched(%old: i32, %new: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  affine.store %old, %cell[] : memref<i32>
  affine.for %k = 6 to 6 {
    affine.store %new, %cell[] : memref<i32>
  }
  %r = affine.load %cell[] : memref<i32>
  return %r : i32
}
