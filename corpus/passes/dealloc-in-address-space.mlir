// RUN: mlir-opt %s --finalize-memref-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: finalize-memref-to-llvm
// Pattern: DeallocOpLowering
// Cause: The pointer is not cast to the address space that free takes.
func.func @f(%m: memref<4xi8, 2>) {
  memref.dealloc %m : memref<4xi8, 2>
  return
}
