// RUN: mlir-opt %s --resolve-shaped-type-result-dims
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: resolve-shaped-type-result-dims
// Pattern: DimOfReifyRankedShapedTypeOpInterface
// Cause: A result's size is computed by applying its indexing map to the loops' sizes, and not to
//   their last indices.
// Unusual: No compiler is known to write such an op.
func.func @length(%a: tensor<?xi8>, %b: tensor<?xi8>, %sum: tensor<?xi8>) -> index {
  %zero = arith.constant 0 : index
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i + j)>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%sum : tensor<?xi8>) {
  ^bb0(%x: i8, %y: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<?xi8>
  %n = tensor.dim %r, %zero : tensor<?xi8>
  return %n : index
}
