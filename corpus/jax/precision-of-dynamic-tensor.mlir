// RUN: jax-opt %s --stablehlo-legalize-to-linalg
// REQUIRES: jax
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: stablehlo-legalize-to-linalg
// Pattern: none
// Cause: The op cannot give the sizes of its result, and the lowering ends the process.
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = stablehlo.reduce_precision %x, format = e5m10 : tensor<?xf32>
  return %r : tensor<?xf32>
}
