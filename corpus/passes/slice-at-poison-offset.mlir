// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder
// Cause: The helper that makes constant offsets, sizes and strides static reads poison as an
//   integer.
// Upstream: https://github.com/llvm/llvm-project/pull/223609
// Uncounted: The plain tool does not show it.
func.func @f(%t: tensor<9xf32>) -> tensor<2xf32> {
  %p = ub.poison : index
  %s = tensor.extract_slice %t[%p] [2] [1] : tensor<9xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}
