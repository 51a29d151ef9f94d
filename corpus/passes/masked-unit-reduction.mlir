// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: ElideUnitDimsInMultiDimReduction
// Newer: shows
// Cause: A masked reduction over dimensions of size 1 is rebuilt as an elementwise op, and lanes
//   that the mask turns off get the source and not the accumulator.
// Confirmed: mlir-runner shows it.
func.func @scale(%v: vector<2x1xi32>, %acc: vector<2xi32>, %m: vector<2x1xi1>) -> vector<2xi32> {
  %r = vector.mask %m {
    vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi32> to vector<2xi32>
  } : vector<2x1xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
