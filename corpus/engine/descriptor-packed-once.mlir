// RUN: mlir-opt %s --convert-func-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// A memref argument becomes its pieces. A converted user needs them packed, and
// a legal one needs the memref. Its cast starts from the packed descriptor.
// CHECK:     llvm.mlir.poison
// CHECK-NOT: llvm.mlir.poison
func.func @touch(%cell: memref<i8>) -> memref<i8> {
  %byte = memref.load %cell[] : memref<i8>
  return %cell : memref<i8>
}
