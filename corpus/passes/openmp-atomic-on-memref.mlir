// RUN: mlir-opt %s --convert-openmp-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-openmp-to-llvm
// Pattern: OpenMPOpConversion
// Cause: The memref becomes a descriptor, which is no variable to OpenMP.
// Unusual: No compiler is known to use that type there.
func.func @f(%x: memref<i32>, %v: memref<i32>) {
  omp.atomic.read %v = %x : memref<i32>, memref<i32>, i32
  return
}
