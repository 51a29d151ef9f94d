// RUN: mlir-opt %s --tosa-reduce-transposes
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: tosa-reduce-transposes
// Pattern: none
// Cause: The input of a reshape is taken for a ranked tensor without a check.
// Same-as: clamp-of-unranked
func.func @f(%any: tensor<*xi8>) -> tensor<6x1xi8> {
  %shape = tosa.const_shape {values = dense<[1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %row = tosa.reshape %any, %shape : (tensor<*xi8>, !tosa.shape<2>) -> tensor<1x6xi8>
  %r = tosa.transpose %row {perms = array<i32: 1, 0>} : (tensor<1x6xi8>) -> tensor<6x1xi8>
  return %r : tensor<6x1xi8>
}
