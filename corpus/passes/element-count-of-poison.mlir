// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of shape.num_elements
// Newer: shows
// Cause: The folder iterates over the extents of a poison shape.
// Same-as: broadcast-of-poison-shape
func.func @f() -> index {
  %p = ub.poison : tensor<2xindex>
  %n = shape.num_elements %p : tensor<2xindex> -> index
  return %n : index
}
