// RUN: mlir-opt %s --convert-math-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-math-to-llvm
// Pattern: ExpM1OpLowering
// Cause: The op becomes exp(x) - 1, which gives +0 for -0.
func.func @f(%x: f32) -> f32 {
  %r = math.expm1 %x : f32
  return %r : f32
}
