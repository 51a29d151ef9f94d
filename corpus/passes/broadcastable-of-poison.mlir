// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of shape.cstr_broadcastable
// Newer: shows
// Cause: A poison shape is read as a tensor of extents.
// Upstream: https://github.com/llvm/llvm-project/pull/179896
// Same-as: broadcast-of-poison-shape
func.func @f(%s: !shape.shape) -> !shape.witness {
  %p = ub.poison : !shape.shape
  %w = shape.cstr_broadcastable %s, %p : !shape.shape, !shape.shape
  return %w : !shape.witness
}
