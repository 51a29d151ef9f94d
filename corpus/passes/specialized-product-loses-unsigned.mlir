// RUN: mlir-opt %s --linalg-specialize-generic-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: linalg-specialize-generic-ops
// Pattern: LinalgSpecializationPattern
// Cause: A body that extends its inputs with zeros becomes a matmul with the default casts, which
//   are signed.
// Confirmed: mlir-runner shows it.
func.func @bytes(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>) outs(%c : tensor<1x1xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %left = arith.extui %x : i8 to i32
    %right = arith.extui %y : i8 to i32
    %product = arith.muli %left, %right : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
