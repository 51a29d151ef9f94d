// RUN: mlir-opt %s --affine-loop-fusion
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-loop-fusion
// Pattern: none
// Cause: The producer updates its memref in place, and its copy in the consumer does so a second
//   time.
// Confirmed: mlir-runner shows it.
func.func @f(%a: memref<4xi32>, %b: memref<2xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %a[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %a[%i] : memref<4xi32>
    affine.store %x, %b[%i] : memref<2xi32>
  }
  return
}
