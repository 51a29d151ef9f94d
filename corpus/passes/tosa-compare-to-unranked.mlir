// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: canonicalize
// Pattern: fold of tosa.greater
// Cause: The comparison of two constants is folded into a dense attribute of an unranked type.
func.func @f() -> tensor<*xi1> {
  %three = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.greater %three, %three : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}
