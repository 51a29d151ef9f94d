// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: ElideSingleElementReduction
// Newer: shows
// Cause: vector.reduction takes signed and unsigned integers, and the arith op that replaces it
//   does not.
// Unusual: No compiler is known to use that type there.
func.func @f(%v: vector<1xsi32>, %acc: si32) -> si32 {
  %r = vector.reduction <add>, %v, %acc : vector<1xsi32> into si32
  return %r : si32
}
