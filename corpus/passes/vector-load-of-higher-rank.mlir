// RUN: mlir-opt %s --lower-affine
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: lower-affine
// Pattern: AffineVectorLoadLowering
// Cause: affine.vector_load allows a vector of higher rank than its memref, and vector.load does
//   not.
// Unusual: No compiler is known to use that type there.
func.func @f(%m: memref<64xi8>) {
  %r = affine.vector_load %m[0] : memref<64xi8>, vector<2x2xi8>
  return
}
