// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=hang stock=hang
//
// Pass: canonicalize
// Pattern: SimplifyAffineOp
// Newer: shows
// Cause: In a graph region an op may be its own operand, and its map is then composed with itself
//   for ever.
// Unusual: It needs a cycle of ops, a block that loops for ever, or ops outside of a function.
%r = affine.max affine_map<(d0) -> (d0 mod 8 - 1)>(%r)
