// RUN: mlir-opt %s --remove-dead-values
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: remove-dead-values
// Pattern: none
// Newer: shows
// Cause: The initial value of an affine loop counts as dead if the body ignores it, and its
//   definition is removed while the loop still uses it.
func.func @f(%x: i32) -> i32 {
  cf.br ^first(%x : i32)
^first(%a: i32):
  cf.br ^second(%a : i32)
^second(%b: i32):
  %r = affine.for %i = 0 to 3 iter_args(%v = %b) -> i32 {
    affine.yield %x : i32
  }
  return %r : i32
}
