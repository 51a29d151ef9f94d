// RUN: mlir-opt %s --test-math-polynomial-approximation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-math-polynomial-approximation
// Pattern: SinAndCosApproximation
// Cause: The angle is reduced to a quarter turn in 32 bits. That is wrong for a large one, and poison
//   for a NaN.
func.func @wave(%x: f32) -> f32 {
  %r = math.cos %x : f32
  return %r : f32
}
