// RUN: jax-opt %s --stablehlo-complex-math-expander
// REQUIRES: jax
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: stablehlo-complex-math-expander
// Pattern: none
// Cause: For a negative real part, the sign of an imaginary zero is lost, so the root of -1-0i is i
//   and not -i.
// Confirmed: StableHLO's reference interpreter gives other values without the pass and with it.
func.func @main(%z: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.sqrt %z : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}
