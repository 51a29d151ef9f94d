// RUN: mlir-opt %s --test-math-polynomial-approximation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-math-polynomial-approximation
// Pattern: ExpApproximation
// Cause: A NaN passes the clamp and is converted to an integer, which gives poison.
func.func @grow(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
