// RUN: mlir-opt %s --remove-dead-values
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: remove-dead-values
// Pattern: none
// Newer: shows
// Cause: A dead block argument is dropped, but a conditional branch goes on passing a live value
//   for it.
func.func @f(%x: i32, %again: i1) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^loop(%zero : i32)
^loop(%unused: i32):
  cf.cond_br %again, ^loop(%x : i32), ^exit
^exit:
  return %x : i32
}
