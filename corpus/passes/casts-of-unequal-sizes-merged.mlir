// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: fold of memref.cast
// Newer: shows
// Cause: Two casts through a dynamic size are merged although their static sizes differ.
// Unusual: The input would have undefined behaviour if it ran.
func.func @f(%m: memref<3xf32>) -> memref<5xf32> {
  %any = memref.cast %m : memref<3xf32> to memref<?xf32>
  %five = memref.cast %any : memref<?xf32> to memref<5xf32>
  return %five : memref<5xf32>
}
