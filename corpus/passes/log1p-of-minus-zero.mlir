// RUN: mlir-opt %s --convert-math-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-math-to-llvm
// Pattern: Log1pOpLowering
// Cause: The op becomes log(1 + x), which gives +0 for -0.
// Same-as: expm1-of-minus-zero
func.func @f(%x: f32) -> f32 {
  %r = math.log1p %x : f32
  return %r : f32
}
