// Verifying a named linalg op stores its indexing maps in it. That must not look
// like an output that varies.
// RUN: %fresh && mlir-plumb check "%s" -- '--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named))'
func.func @product(%left: tensor<1x2x4xi8>, %right: tensor<1x4x2xi8>) {
  %zero = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.matmul %left, %right, %zero, %zero
      : (tensor<1x2x4xi8>, tensor<1x4x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return
}
