// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of tosa.sub
// Cause: x - -0 folds to x, although -0 - -0 is +0.
func.func @minus_zero(%x: tensor<f32>) -> tensor<f32> {
  %zero = "tosa.const"() <{values = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  %r = tosa.sub %x, %zero : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
