// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of shape.broadcast
// Cause: The folder reads the extents of a poison shape to broadcast them.
// Upstream: https://github.com/llvm/llvm-project/issues/179679
func.func @f(%s: tensor<2xindex>) -> tensor<2xindex> {
  %p = ub.poison : tensor<1xindex>
  %r = shape.broadcast %p, %s : tensor<1xindex>, tensor<2xindex> -> tensor<2xindex>
  return %r : tensor<2xindex>
}
