// RUN: mlir-opt %s '--pass-pipeline=builtin.module(func.func(tosa-to-linalg))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: tosa-to-linalg
// Pattern: ArgMaxConverter
// Cause: The start value is an arith.constant of an unsigned type.
func.func @f(%a: tensor<2x3xui8>) {
  %r = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xui8>) -> tensor<2xi32>
  return
}
