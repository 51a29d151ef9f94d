// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: canonicalize
// Pattern: fold of vector.bitcast
// Newer: gone
// Cause: The folder asks an index for its bit width.
func.func @f() -> vector<16xi8> {
  %ones = arith.constant dense<1> : vector<2xindex>
  %r = vector.bitcast %ones : vector<2xindex> to vector<16xi8>
  return %r : vector<16xi8>
}
