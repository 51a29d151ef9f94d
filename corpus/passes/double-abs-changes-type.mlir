// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract,valid stock=contract,valid
//
// Pass: canonicalize
// Pattern: fold of tosa.abs
// Cause: The second of two absolute values folds to the first although their types differ.
// Same-as: identity-transpose-changes-type
func.func @f(%t: tensor<4xf32>) -> tensor<?xf32> {
  %once = tosa.abs %t : (tensor<4xf32>) -> tensor<4xf32>
  %twice = tosa.abs %once : (tensor<4xf32>) -> tensor<?xf32>
  return %twice : tensor<?xf32>
}
