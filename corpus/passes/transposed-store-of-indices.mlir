// RUN: mlir-opt %s --arm-sme-vector-legalization
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: arm-sme-vector-legalization
// Pattern: LowerIllegalTransposeStoreViaZA
// Cause: The size of a tile is computed from the bit width of an index, which has none.
// Same-as: bitcast-of-constant-indices
func.func @f(%v: vector<2x[4]xindex>, %m: memref<?x?xindex>, %i: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xindex> to vector<[4]x2xindex>
  vector.transfer_write %t, %m[%i, %i] : vector<[4]x2xindex>, memref<?x?xindex>
  return
}
