// RUN: jax-opt %s --stablehlo-complex-math-expander
// REQUIRES: jax
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: stablehlo-complex-math-expander
// Pattern: none
// Cause: With an infinite part and a NaN, the real part of the result is a NaN, and C gives
//   infinity.
// Uncounted: The specification does not give the special values of complex functions.
func.func @main(%z: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = stablehlo.log %z : tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}
