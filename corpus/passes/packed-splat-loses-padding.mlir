// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of linalg.pack
// Newer: shows
// Cause: A pack of a splat folds to that splat when the padding value is not a constant, so the
//   padding gets the wrong value.
// Confirmed: mlir-runner shows it.
func.func @tiles(%padding: i32, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %ones = arith.constant dense<1> : tensor<3xi32>
  %tiles = linalg.pack %ones padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<3xi32> -> tensor<2x2xi32>
  return %tiles : tensor<2x2xi32>
}
