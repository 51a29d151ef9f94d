// RUN: mlir-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg))"
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: tosa-to-linalg
// Pattern: ReduceConverter
// Cause: A float maximum starts from the least finite number, and not from -inf.
func.func @row_max(%x: tensor<2xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_max %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
