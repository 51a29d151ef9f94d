// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of tensor.from_elements
// Cause: A poison element is put into a dense attribute.
// Upstream: https://github.com/llvm/llvm-project/issues/178818
// Uncounted: The plain tool does not show it.
func.func @f() -> tensor<1xf32> {
  %p = ub.poison : f32
  %t = tensor.from_elements %p : tensor<1xf32>
  return %t : tensor<1xf32>
}
