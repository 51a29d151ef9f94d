// RUN: mlir-opt %s --finalize-memref-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: finalize-memref-to-llvm
// Pattern: AtomicRMWOpLowering
// Cause: LLVM has no atomics of this width, and the pattern does not check.
func.func @f(%m: memref<i4>, %v: i4) {
  %r = memref.atomic_rmw maxu %v, %m[] : (i4, memref<i4>) -> i4
  return
}
