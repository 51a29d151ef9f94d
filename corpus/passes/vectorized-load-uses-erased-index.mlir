// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=4
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=dangling-use stock=dangling-use
//
// Pass: affine-super-vectorize
// Pattern: none
// Cause: An index that is defined inside the loop is used as it is, and then erased with the scalar
//   loop.
func.func @f(%m: memref<8x8xf32>) {
  affine.for %i = 0 to 8 {
    %row = index.constant 3
    %v = affine.load %m[%row, %i] : memref<8x8xf32>
  }
  return
}
