// RUN: mlir-opt %s --convert-vector-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-vector-to-llvm
// Pattern: VectorReductionOpConversion
// Cause: The lanes convert to i8, and still get a float reduction.
// Same-as: sitofp-to-8-bit-float
func.func @f(%v: vector<4xf8E4M3FN>) -> f8E4M3FN {
  %r = vector.reduction <add>, %v : vector<4xf8E4M3FN> into f8E4M3FN
  return %r : f8E4M3FN
}
