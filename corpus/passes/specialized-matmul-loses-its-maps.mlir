// RUN: mlir-opt %s --linalg-specialize-generic-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: linalg-specialize-generic-ops
// Pattern: LinalgSpecializationPattern
// Cause: A product with a transposed operand becomes a plain matmul, without its indexing maps.
// Confirmed: mlir-runner shows it.
func.func @times_turned(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>, %c: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
      affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a, %b : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi8>) {
  ^bb0(%x: i8, %y: i8, %sum: i8):
    %p = arith.muli %x, %y : i8
    %s = arith.addi %sum, %p : i8
    linalg.yield %s : i8
  } -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
