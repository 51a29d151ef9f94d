// RUN: mlir-opt %s --affine-loop-fusion
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-fusion
// Pattern: none
// Cause: The private buffer is sized for the producer's stores, and the producer's loads of other
//   elements are sent to it too.
func.func @diagonal(%m: memref<4x4xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = memref.alloca() : memref<i32>
  affine.store %zero, %sum[] : memref<i32>
  affine.for %i = 0 to 3 {
    affine.for %j = 1 to 4 {
      %above = affine.load %m[%i, %j] : memref<4x4xi32>
      affine.store %above, %m[%i + 1, %i + 1] : memref<4x4xi32>
    }
  }
  affine.for %i = 1 to 4 {
    %v = affine.load %m[%i, %i] : memref<4x4xi32>
    affine.store %v, %sum[] : memref<i32>
  }
  %r = affine.load %sum[] : memref<i32>
  return %r : i32
}
