// RUN: mlir-opt %s --ownership-based-buffer-deallocation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: ownership-based-buffer-deallocation
// Pattern: none
// Cause: The liveness analysis still holds the result of a loop that the pass has replaced.
func.func @f(%x: i32, %n: index) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%v = %x) -> i32 {
    scf.yield %v : i32
  }
  cf.br ^exit
^exit:
  return %r : i32
}
