// RUN: mlir-opt %s --one-shot-bufferize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: An unranked tensor may be allocated, and becomes a memref.alloc, which needs a rank.
func.func @f() -> tensor<*xf32> {
  %t = bufferization.alloc_tensor() : tensor<*xf32>
  return %t : tensor<*xf32>
}
