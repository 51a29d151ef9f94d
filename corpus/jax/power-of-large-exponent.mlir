// RUN: jax-opt %s --stablehlo-legalize-to-linalg
// REQUIRES: jax
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: stablehlo-legalize-to-linalg
// Pattern: none
// Cause: Only the six low bits of an integer exponent are used.
// Uncounted: The specification leaves an overflow to the implementation.
func.func @main(%exponent: tensor<i32>) -> tensor<i32> {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %r = stablehlo.power %three, %exponent : tensor<i32>
  return %r : tensor<i32>
}
