// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.tile_reduction_using_for
// Cause: `linalg.index` does not get the tile's offset added, so it counts from 0 in each tile.
// Confirmed: mlir-runner shows it.
func.func @total(%in: tensor<2x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%in : tensor<2x4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %next = arith.addi %sum, %column : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %fill, %tiled, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
