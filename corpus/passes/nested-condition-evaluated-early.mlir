// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: CombineNestedIfs
// Newer: shows
// Cause: The inner condition now counts when the outer one is false, so its poison reaches the
//   branch.
func.func @store(%outer: i1, %amount: i8, %place: memref<i8>) {
  %one = arith.constant 1 : i8
  %bit = arith.shli %one, %amount : i8
  %inner = arith.cmpi ugt, %bit, %one : i8
  scf.if %outer {
    scf.if %inner {
      memref.store %one, %place[] : memref<i8>
    }
  }
  return
}
