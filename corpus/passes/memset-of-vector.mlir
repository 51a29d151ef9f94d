// RUN: mlir-opt %s --gpu-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: gpu-to-llvm
// Pattern: ConvertMemsetOpToGpuRuntimeCallPattern
// Cause: The width of the value is asked for before it is known to be a scalar.
func.func @f(%t: !gpu.async.token, %v: vector<4xi8>, %m: memref<9xi8>) {
  %r = gpu.memset async [%t] %m, %v : memref<9xi8>, vector<4xi8>
  return
}
