// RUN: mlir-opt %s --test-math-polynomial-approximation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-math-polynomial-approximation
// Pattern: CbrtApproximation
// Cause: A step of Newton's method subtracts one infinity from another.
func.func @root(%x: f32) -> f32 {
  %r = math.cbrt %x : f32
  return %r : f32
}
