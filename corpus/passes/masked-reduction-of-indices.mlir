// RUN: mlir-opt %s --convert-vector-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-vector-to-llvm
// Pattern: MaskedReductionOpConversion
// Cause: The vector is taken from the op and not the adaptor, so it is still of index.
func.func @f(%v: vector<8xindex>, %m: vector<8xi1>) -> index {
  %r = vector.mask %m { vector.reduction <xor>, %v : vector<8xindex> into index } : vector<8xi1> -> index
  return %r : index
}
