// RUN: mlir-opt %s --convert-vector-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-vector-to-spirv
// Pattern: VectorReductionPattern
// Cause: A reduction under vector.mask is expanded in place, inside a region that allows only one
//   op.
func.func @f(%v: vector<2xi32>, %m: vector<2xi1>) -> i32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %r : i32
}
