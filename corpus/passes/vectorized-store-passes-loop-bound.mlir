// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=4
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-super-vectorize
// Pattern: none
// Cause: The last vector is stored whole and without a mask, although the loop ends in the middle
//   of it.
// Upstream: https://github.com/llvm/llvm-project/issues/218120
// Confirmed: mlir-runner shows it.
func.func @third(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %m = memref.alloca() : memref<4xi32>
  affine.store %zero, %m[3] : memref<4xi32>
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<4xi32>
  }
  %r = affine.load %m[3] : memref<4xi32>
  return %r : i32
}
