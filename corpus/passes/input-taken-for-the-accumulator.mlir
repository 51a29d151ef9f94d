// RUN: mlir-opt %s --test-linalg-transform-patterns=test-erase-unnecessary-inputs
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-linalg-transform-patterns
// Pattern: FoldDuplicateInputBbArgs
// Cause: An input that is also the initial value is read from the accumulator, though a reduction
//   changes that.
func.func @sum(%rows: tensor<2x3xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%rows, %start : tensor<2x3xi32>, tensor<2xi32>) outs(%start : tensor<2xi32>) {
  ^bb0(%x: i32, %first: i32, %sofar: i32):
    %sum = arith.addi %x, %first : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
