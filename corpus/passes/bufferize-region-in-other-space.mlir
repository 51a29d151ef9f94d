// RUN: mlir-opt %s --one-shot-bufferize='bufferize-function-boundaries'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: The result of scf.execute_region gets a layout with dynamic strides, which a later copy
//   cannot allocate.
func.func @f(%x: f32, %i: index) -> tensor<4xf32> {
  %r = scf.execute_region -> tensor<4xf32> {
    %t = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
