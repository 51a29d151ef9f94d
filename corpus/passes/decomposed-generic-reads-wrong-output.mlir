// RUN: mlir-opt %s --test-linalg-decompose-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=contract,same-result stock=contract,same-result
//
// Pass: test-linalg-decompose-ops
// Pattern: DecomposeLinalgOp
// Cause: The op for the rest of the body gets new inputs, and its block's arguments are not shifted
//   for them, so it reads the wrong output.
#row = affine_map<(i, j) -> (i)>
#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
func.func @both(%v: tensor<2xi8>, %a: tensor<2x2xi8>, %b: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r:2 = linalg.generic {indexing_maps = [#row, #same, #turned],
                         iterator_types = ["parallel", "parallel"]}
      ins(%v : tensor<2xi8>) outs(%a, %b : tensor<2x2xi8>, tensor<2x2xi8>) {
  ^bb0(%x: i8, %p: i8, %q: i8):
    %sum = arith.addi %x, %p : i8
    %product = arith.muli %x, %q : i8
    linalg.yield %sum, %product : i8, i8
  } -> (tensor<2x2xi8>, tensor<2x2xi8>)
  return %r#1 : tensor<2x2xi8>
}
