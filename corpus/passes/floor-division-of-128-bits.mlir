// RUN: mlir-opt %s --arith-expand
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-expand
// Pattern: FloorDivSIOpConverter
// Cause: The constant -1 is built from 64 bits without extending its sign, so in a wider type it is
//   2^64 - 1.
func.func @quotient(%a: i128, %b: i128) -> i1 {
  %zero = arith.constant 0 : i128
  %q = arith.floordivsi %a, %b : i128
  %r = arith.cmpi slt, %q, %zero : i128
  return %r : i1
}
