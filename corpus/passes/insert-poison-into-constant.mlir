// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: fold of vector.insert
// Cause: A poison scalar is put into the dense attribute of the destination.
// Uncounted: The plain tool does not show it.
func.func @f() -> vector<2xf32> {
  %p = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<2xf32>
  %r = vector.insert %p, %ones[1] : f32 into vector<2xf32>
  return %r : vector<2xf32>
}
