// RUN: fir-opt %s --simplify-hlfir-intrinsics
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: simplify-hlfir-intrinsics
// Pattern: ReductionConversion
// Cause: The start value is built from the bit width of the element type, and an index has none.
// Same-as: bitcast-of-constant-indices
func.func @f(%a: !fir.box<!fir.array<?xindex>>) -> index {
  %r = hlfir.maxval %a : (!fir.box<!fir.array<?xindex>>) -> index
  return %r : index
}
