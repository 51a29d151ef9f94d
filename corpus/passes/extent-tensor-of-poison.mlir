// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of shape.to_extent_tensor
// Newer: shows
// Cause: The folder copies the extents of a poison shape.
// Same-as: broadcast-of-poison-shape
func.func @f() -> tensor<3xindex> {
  %p = ub.poison : !shape.shape
  %t = shape.to_extent_tensor %p : !shape.shape -> tensor<3xindex>
  return %t : tensor<3xindex>
}
