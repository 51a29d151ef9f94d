// RUN: mlir-opt %s --arm-sme-vector-legalization
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arm-sme-vector-legalization
// Pattern: LiftIllegalVectorTransposeToMemory
// Cause: The read goes through a subview of the vector's whole size, so it no longer stops at the
//   end of the memref.
func.func @columns(%m: memref<?x?xf32>, %pad: f32) -> vector<4x[4]xf32> {
  %zero = arith.constant 0 : index
  %v = vector.transfer_read %m[%zero, %zero], %pad : memref<?x?xf32>, vector<[4]x4xf32>
  %r = vector.transpose %v, [1, 0] : vector<[4]x4xf32> to vector<4x[4]xf32>
  return %r : vector<4x[4]xf32>
}
