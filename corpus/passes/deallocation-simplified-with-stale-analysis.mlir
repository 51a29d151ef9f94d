// RUN: mlir-opt %s --ownership-based-buffer-deallocation --buffer-deallocation-simplification
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: buffer-deallocation-simplification
// Pattern: SplitDeallocWhenNotAliasingAnyOther
// Cause: The analysis of buffers' origins is computed once, and still holds values that the greedy
//   driver has since erased.
// Unusual: The input would have undefined behaviour if it ran.
func.func private @pass(memref<i8>) -> memref<i8>
func.func @f() {
  %own = memref.alloc() : memref<i8>
  %first = ub.poison : memref<i8>
  %second = ub.poison : memref<i8>
  %r = call @pass(%second) : (memref<i8>) -> memref<i8>
  return
}
