// RUN: mlir-opt %s --convert-gpu-to-rocdl
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-gpu-to-rocdl
// Pattern: GPUFuncOpLowering
// Cause: The buffer is allocated in the private space, whatever its type says.
// Unusual: No compiler is known to use that type there.
gpu.module @device {
  gpu.func @f() private(%p: memref<8xi8, 1>) {
    gpu.return
  }
}
