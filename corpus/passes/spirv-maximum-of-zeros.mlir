// RUN: mlir-opt %s --convert-arith-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-arith-to-spirv
// Pattern: MinimumMaximumFOpPattern
// Cause: The pattern sees to NaNs, but SPIR-V's maximum does not order the two zeros.
func.func @larger(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}
