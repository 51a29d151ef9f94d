// RUN: mlir-opt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: linalg-fold-unit-extent-dims
// Pattern: DropUnitDims
// Cause: Without its window of size 1, a loop indexes the input directly. That input may be longer
//   than the output, which was allowed before and no longer is.
func.func @window(%in: tensor<?xi32>, %weights: tensor<1xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%in, %weights : tensor<?xi32>, tensor<1xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%x: i32, %weight: i32, %old: i32):
    %product = arith.muli %x, %weight : i32
    linalg.yield %product : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
