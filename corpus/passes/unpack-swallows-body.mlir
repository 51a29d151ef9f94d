// RUN: mlir-opt %s --test-linalg-transform-patterns=test-fold-into-pack-and-unpack
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-linalg-transform-patterns
// Pattern: FoldConsumerUnPackWithProducerLinalgTransposeOp
// Cause: A generic op with the maps of a transpose is folded into an unpack, whatever its body
//   yields.
// Confirmed: mlir-runner shows it.
func.func @zeros(%in: tensor<1x2x1x2xi32>, %swapped: tensor<2x1x1x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %tiles = linalg.generic {indexing_maps = [affine_map<(a, b, c, d) -> (b, a, c, d)>, affine_map<(a, b, c, d) -> (a, b, c, d)>],
                           iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%in : tensor<1x2x1x2xi32>) outs(%swapped : tensor<2x1x1x2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %zero = arith.constant 0 : i32
    linalg.yield %zero : i32
  } -> tensor<2x1x1x2xi32>
  %r = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [1, 2] into %init : tensor<2x1x1x2xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
