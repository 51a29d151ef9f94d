// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of tosa.add
// Cause: The sum of a number and 0 folds to that number, although -0 + 0 is +0.
// Same-as: complex-plus-zero
func.func @plus_zero(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.add %x, %zero : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
