// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid,contract stock=valid,contract
//
// Pass: canonicalize
// Pattern: pattern of hw.struct_inject
// Cause: It builds a plain struct, though the result has an alias for its type.
!named = !hw.typealias<@types::@named, !hw.struct<a: i3>>
func.func @f(%a: i3, %old: !named) -> !named {
  %new = hw.struct_inject %old["a"], %a : !named
  return %new : !named
}
