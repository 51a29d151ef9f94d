// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: IndexCastUIOfIndexCastUI
// Newer: gone
// Cause: An unsigned cast down to i8 and back is dropped, and the high bits stay.
// Same-as: index-cast-round-trip
func.func @low_byte(%n: index) -> index {
  %byte = arith.index_castui %n : index to i8
  %back = arith.index_castui %byte : i8 to index
  return %back : index
}
