// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.flatten_elementwise
// Cause: A broadcast counts as elementwise, so its input is collapsed as if it had all the
//   dimensions of the result.
func.func @rows(%row: tensor<3xi8>, %init: tensor<3x3xi8>) -> tensor<3x3xi8> {
  %rows = linalg.broadcast ins(%row : tensor<3xi8>) outs(%init : tensor<3x3xi8>) dimensions = [0]
  return %rows : tensor<3x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.broadcast"]} in %root : (!transform.any_op) -> !transform.any_op
    %flat = transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
