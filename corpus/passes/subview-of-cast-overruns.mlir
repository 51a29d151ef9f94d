// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: SubViewOpMemRefCastFolder
// Newer: shows
// Cause: A cast to a dynamic size is folded into a subview, which is then statically out of bounds.
// Unusual: The input would have undefined behaviour if it ran.
func.func @f(%m: memref<4xf32>) -> memref<6xf32, strided<[1]>> {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %s = memref.subview %any[0] [6] [1] : memref<?xf32> to memref<6xf32, strided<[1]>>
  return %s : memref<6xf32, strided<[1]>>
}
