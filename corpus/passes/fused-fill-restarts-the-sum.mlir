// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.fuse
// Cause: The fill that starts a sum is fused into the loop over the reduced dimension, so each tile
//   starts the sum again.
// Confirmed: mlir-runner shows it.
func.func @sum(%in: tensor<4xi32>) -> tensor<i32> {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<i32>
  %start = linalg.fill ins(%zero : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  %sum = linalg.reduce { arith.addi } ins(%in : tensor<4xi32>) outs(%start : tensor<i32>) dimensions = [0]
  return %sum : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.fuse %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
