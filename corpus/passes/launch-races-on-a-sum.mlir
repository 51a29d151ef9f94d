// RUN: mlir-opt %s --pass-pipeline="builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=1}))"
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-affine-for-to-gpu
// Pattern: none
// Cause: A loop that carries a sum through memory is mapped to threads, which then race.
func.func @row_sums(%m: memref<2x4xi32>, %sums: memref<2xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      %x = affine.load %m[%i, %j] : memref<2x4xi32>
      %s = affine.load %sums[%i] : memref<2xi32>
      %t = arith.addi %s, %x : i32
      affine.store %t, %sums[%i] : memref<2xi32>
    }
  }
  return
}
