// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=round-trip stock=round-trip
//
// Pass: canonicalize
// Pattern: none
// Cause: The parser of `cf.switch` does not take a value such as `%0#1` for the default
//   destination, though the printer writes one. Any pass may put one there.
func.func private @two(i32) -> (i32, i32)
func.func @f(%flag: i32, %a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %low, %high = func.call @two(%a) : (i32) -> (i32, i32)
  %same = arith.addi %high, %zero : i32
  cf.switch %flag : i32, [default: ^one(%same : i32), 1: ^other]
^one(%x: i32):
  %y = arith.addi %x, %low : i32
  return %y : i32
^other:
  return %low : i32
}
