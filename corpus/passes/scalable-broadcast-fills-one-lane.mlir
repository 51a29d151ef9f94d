// RUN: mlir-opt %s --convert-vector-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-vector-to-llvm
// Pattern: VectorBroadcastScalarToLowRankLowering
// Cause: A broadcast to vector<[1]> is taken for one to a single element, so the other lanes are
//   poison.
// Same-as: scalable-reduction-keeps-one-lane
func.func @splat(%x: i32) -> vector<[1]xi32> {
  %r = vector.broadcast %x : i32 to vector<[1]xi32>
  return %r : vector<[1]xi32>
}
