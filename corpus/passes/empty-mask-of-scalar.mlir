// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: canonicalize
// Pattern: CanonializeEmptyMaskOp
// Newer: gone
// Cause: An empty mask of a scalar becomes a select of scalars on a vector condition.
// Unusual: No compiler is known to use that type there.
func.func @pick(%m: vector<2xi1>, %x: f32, %else: f32) -> f32 {
  %r = vector.mask %m, %else { vector.yield %x : f32 } : vector<2xi1> -> f32
  return %r : f32
}
