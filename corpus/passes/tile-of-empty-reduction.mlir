// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: transform-interpreter
// Pattern: transform.structured.tile_using_for
// Cause: The tile of a loop of size 0 has the size 0, which is taken to mean that the loop is not
//   tiled, and its size is then looked up in a list that is empty.
func.func @product(%a: tensor<2x0xi32>, %b: tensor<0x3xi32>, %c: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x0xi32>, tensor<0x3xi32>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
