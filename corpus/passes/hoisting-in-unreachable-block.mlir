// RUN: mlir-opt %s --buffer-loop-hoisting
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: buffer-loop-hoisting
// Pattern: none
// Cause: An unreachable block has no node in the dominator tree, and the null node is used.
func.func @f() {
  return
^unreachable:
  %m = memref.alloc() : memref<8xi8>
  return
}
