// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract,valid stock=contract,valid
//
// Pass: canonicalize
// Pattern: fold of comb.concat
// Cause: It folds to its only operand, though that has an alias for its type and the result does
//   not.
hw.type_scope @types {
  hw.typedecl @byte : i8
}
hw.module @f(in %x : !hw.typealias<@types::@byte, i8>, in %y : i8, out product : i8) {
  %plain = comb.concat %x : !hw.typealias<@types::@byte, i8>
  %product = comb.mul %plain, %y : i8
  hw.output %product : i8
}
