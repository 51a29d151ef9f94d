// RUN: mlir-opt %s --affine-super-vectorize=virtual-vector-size=4
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-super-vectorize
// Pattern: none
// Cause: A subscript that is the remainder of the induction variable is taken for a contiguous one.
// Confirmed: mlir-runner shows it.
func.func @third(%x: i32, %y: i32) -> i32 {
  %from = memref.alloca() : memref<4xi32>
  %to = memref.alloca() : memref<4xi32>
  affine.store %x, %from[0] : memref<4xi32>
  affine.store %x, %from[1] : memref<4xi32>
  affine.store %y, %from[2] : memref<4xi32>
  affine.store %y, %from[3] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %wrapped = affine.apply affine_map<(d0) -> (d0 mod 2)>(%i)
    %v = affine.load %from[%wrapped] : memref<4xi32>
    affine.store %v, %to[%i] : memref<4xi32>
  }
  %r = affine.load %to[2] : memref<4xi32>
  return %r : i32
}
