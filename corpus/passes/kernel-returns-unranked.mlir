// RUN: mlir-opt %s --convert-gpu-to-nvvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-gpu-to-nvvm
// Pattern: GPUReturnOpLowering
// Cause: malloc is declared outside of the GPU module that calls it.
// Unusual: No compiler is known to use that type there.
gpu.module @device {
  gpu.func @f(%m: memref<*xf32>) -> memref<*xf32> {
    gpu.return %m : memref<*xf32>
  }
}
