// RUN: mlir-opt %s --convert-vector-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-vector-to-spirv
// Pattern: VectorExtractOpConvert
// Cause: A constant dynamic index is made static, even out of bounds.
func.func @f(%v: vector<2xi32>) -> i32 {
  %i = arith.constant 5 : index
  %r = vector.extract %v[%i] : i32 from vector<2xi32>
  return %r : i32
}
