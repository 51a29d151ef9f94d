// RUN: mlir-opt %s --lower-affine
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: lower-affine
// Pattern: AffineApplyLowering
// Cause: The least index is negated, which overflows.
// Same-as: ceildiv-of-least-index
func.func @thirds(%n: index) -> index {
  %r = affine.apply affine_map<()[s0] -> (s0 ceildiv 3)>()[%n]
  return %r : index
}
