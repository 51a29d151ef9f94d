// RUN: mlir-opt %s --flatten-memref
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: flatten-memref
// Pattern: MemRefRewritePattern
// Cause: The memref is flattened to rank 1 under a vector load of rank 2.
func.func @f(%m: memref<4x4xf32>, %i: index) -> vector<2x2xf32> {
  %r = vector.load %m[%i, %i] : memref<4x4xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
