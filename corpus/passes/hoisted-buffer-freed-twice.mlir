// RUN: mlir-opt %s --buffer-loop-hoisting
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: buffer-loop-hoisting
// Pattern: none
// Cause: An allocation is hoisted out of a loop and its deallocation is not, so each iteration
//   frees it again.
// Confirmed: mlir-runner shows it.
func.func @scratch(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.for %i = %zero to %three step %one iter_args(%v = %x) -> i32 {
    %cell = memref.alloc() : memref<i32>
    memref.store %v, %cell[] : memref<i32>
    %back = memref.load %cell[] : memref<i32>
    memref.dealloc %cell : memref<i32>
    scf.yield %back : i32
  }
  return %r : i32
}
