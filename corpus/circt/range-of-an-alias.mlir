// RUN: circt-opt %s --comb-int-range-narrowing
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: comb-int-range-narrowing
// Pattern: none
// Cause: The range of a concatenation takes each operand for an integer, and an alias is none.
hw.type_scope @types {
  hw.typedecl @byte : i8
}
hw.module @f(in %x : !hw.typealias<@types::@byte, i8>, out plain : i8) {
  %plain = comb.concat %x : !hw.typealias<@types::@byte, i8>
  hw.output %plain : i8
}
