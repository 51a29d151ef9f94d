// RUN: mlir-opt %s --linalg-fold-unit-extent-dims
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: linalg-fold-unit-extent-dims
// Pattern: DimOfReifyRankedShapedTypeOpInterface
// Cause: A dynamic dimension of the result whose loop runs once gets the size 0 when the shape is
//   restored.
func.func @copy(%in: tensor<?x1x?xi32>, %init: tensor<?x1x?x1x?xi32>) -> tensor<?x1x?x1x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b, c, d, e) -> (c, a, e)>, affine_map<(a, b, c, d, e) -> (a, c, b, d, e)>],
                       iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]}
      ins(%in : tensor<?x1x?xi32>) outs(%init : tensor<?x1x?x1x?xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<?x1x?x1x?xi32>
  return %r : tensor<?x1x?x1x?xi32>
}
