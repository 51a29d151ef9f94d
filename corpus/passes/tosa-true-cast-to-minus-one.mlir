// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of tosa.cast
// Cause: The folder reads an `i1` as signed, so true becomes -1, where the specification gives 1.
func.func @one() -> tensor<f32> {
  %true = arith.constant dense<true> : tensor<i1>
  %one = tosa.cast %true : (tensor<i1>) -> tensor<f32>
  return %one : tensor<f32>
}
