// RUN: mlir-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named))"
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: tosa-to-linalg-named
// Pattern: MaxPool2dConverter
// Cause: The pool starts from the least finite number, and not from -inf.
// Same-as: tosa-maximum-of-minus-infinity
func.func @largest(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
