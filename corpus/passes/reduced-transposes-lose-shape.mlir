// RUN: mlir-opt %s --tosa-reduce-transposes
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: tosa-reduce-transposes
// Pattern: none
// Cause: A transpose of an unranked tensor is dropped, and its user no longer has operands that
//   broadcast to its result.
func.func @f(%row: tensor<3xi32>, %any: tensor<*xi32>) -> tensor<3x2xi32> {
  %shape = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %wide = tosa.reshape %row, %shape : (tensor<3xi32>, !tosa.shape<2>) -> tensor<1x3xi32>
  %t = tosa.transpose %any {perms = array<i32: 1, 0>} : (tensor<*xi32>) -> tensor<2x3xi32>
  %sum = tosa.add %t, %wide : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %r = tosa.transpose %sum {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
