// RUN: mlir-opt %s '--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: tosa-to-linalg-named
// Pattern: MaxPool2dConverter
// Cause: An unranked input is taken for a ranked one.
// Same-as: clamp-of-unranked
func.func @f(%a: tensor<*xf32>) {
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> tensor<1x2x2x1xf32>
  return
}
