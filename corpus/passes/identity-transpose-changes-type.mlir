// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract,valid stock=contract,valid
//
// Pass: canonicalize
// Pattern: fold of tosa.transpose
// Cause: An identity transpose folds to its input although the result's type is more precise.
func.func @f(%t: tensor<?x5xf32>) -> tensor<4x5xf32> {
  %r = tosa.transpose %t {perms = array<i32: 0, 1>} : (tensor<?x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
