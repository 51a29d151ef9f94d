// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: fold of vector.mask
// Cause: The folder moves the masked op out of its region.
// Uncounted: The plain tool does not show it.
func.func @f(%v: vector<4xi32>) -> i32 {
  %all = arith.constant dense<true> : vector<4xi1>
  %r = vector.mask %all { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %r : i32
}
