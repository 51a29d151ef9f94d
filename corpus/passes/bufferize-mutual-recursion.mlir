// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries=1
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: A function in a cycle of calls gets a more precise result type after a call to it has been
//   rewritten.
func.func @even(%t: tensor<2xf32>) -> tensor<2xf32> {
  %r = call @odd(%t) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @odd(%t: tensor<2xf32>) -> tensor<2xf32> {
  %ignored = call @even(%t) : (tensor<2xf32>) -> tensor<2xf32>
  %ones = arith.constant dense<1.0> : tensor<2xf32>
  return %ones : tensor<2xf32>
}
