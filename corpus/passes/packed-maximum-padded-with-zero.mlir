// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.pack
// Cause: The partial tile of a reduced dimension is padded with 0, which is not neutral for a
//   maximum.
// Confirmed: mlir-runner shows it.
func.func @largest(%in: tensor<3xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.maxsi } ins(%in : tensor<3xi32>) outs(%init : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
