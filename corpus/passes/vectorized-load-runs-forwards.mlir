// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=2
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-super-vectorize
// Pattern: none
// Cause: A load whose index falls as the counter rises becomes a transfer that reads upwards.
func.func @reverse(%in: memref<4xi32>, %out: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %in[3 - %i] : memref<4xi32>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
