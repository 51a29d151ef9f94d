// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0}))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=dangling-use stock=dangling-use
//
// Pass: convert-affine-for-to-gpu
// Pattern: none
// Cause: A loop with results is turned into a launch and erased, while its results are still used.
func.func @f(%x: f32) -> f32 {
  %r = affine.for %i = 0 to 4 iter_args(%v = %x) -> f32 {
    affine.yield %v : f32
  }
  return %r : f32
}
