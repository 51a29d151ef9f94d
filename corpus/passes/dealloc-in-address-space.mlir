// RUN: mlir-opt %s --finalize-memref-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// The pointer is not cast to the address space that `free` takes.
func.func @f(%m: memref<4xi8, 2>) {
  memref.dealloc %m : memref<4xi8, 2>
  return
}
