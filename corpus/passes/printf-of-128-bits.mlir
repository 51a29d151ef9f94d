// RUN: mlir-opt %s --convert-gpu-to-rocdl=runtime=HIP
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-gpu-to-rocdl
// Pattern: GPUPrintfOpToHIPLowering
// Cause: Each argument is extended to 64 bits, even a wider one.
// Unusual: No compiler is known to use that type there.
gpu.module @device {
  gpu.func @f(%n: i128) {
    gpu.printf "%d", %n : i128
    gpu.return
  }
}
