// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: fold of tosa.reverse
// Cause: The reverse of a splat folds to the same attribute although the result has another type.
// Same-as: identity-transpose-changes-type
func.func @f() -> tensor<*xi32> {
  %threes = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.reverse %threes {axis = 0 : i32} : (tensor<2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}
