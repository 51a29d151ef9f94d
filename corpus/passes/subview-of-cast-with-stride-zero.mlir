// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: canonicalize
// Pattern: SubViewOpMemRefCastFolder
// Newer: shows
// Cause: With a stride of 0 the dropped dimensions cannot be told, and the null type that results
//   is used.
// Unusual: No compiler is known to write such an op.
func.func @f(%m: memref<3x2x8xf32>) -> memref<8xf32, strided<[1], offset: 8>> {
  %any = memref.cast %m : memref<3x2x8xf32> to memref<?x?x8xf32>
  %s = memref.subview %any[0, 1, 0] [1, 1, 8] [0, 1, 1]
      : memref<?x?x8xf32> to memref<8xf32, strided<[1], offset: 8>>
  return %s : memref<8xf32, strided<[1], offset: 8>>
}
