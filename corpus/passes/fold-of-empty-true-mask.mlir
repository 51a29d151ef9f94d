// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: canonicalize
// Pattern: fold of vector.mask
// Newer: gone
// Cause: The masked op is used, although the region holds none.
func.func @pass_through(%v: vector<3xf32>) -> vector<3xf32> {
  %all = arith.constant dense<true> : vector<3xi1>
  %r = vector.mask %all, %v { vector.yield %v : vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  return %r : vector<3xf32>
}
