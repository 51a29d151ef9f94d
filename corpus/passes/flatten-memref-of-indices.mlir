// RUN: mlir-opt %s --flatten-memref
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: flatten-memref
// Pattern: MemRefRewritePattern
// Cause: The element type is asked for its bit width although it is no integer or float.
func.func @f(%m: memref<2x3xindex>, %i: index) -> index {
  %r = memref.load %m[%i, %i] : memref<2x3xindex>
  return %r : index
}
