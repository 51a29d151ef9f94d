// RUN: mlir-opt %s --test-math-polynomial-approximation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-math-polynomial-approximation
// Pattern: Atan2Approximation
// Cause: For two zeros the approximation gives a NaN, and C gives 0 or pi.
func.func @angle(%y: f32, %x: f32) -> f32 {
  %r = math.atan2 %y, %x : f32
  return %r : f32
}
