// RUN: mlir-opt %s --promote-buffers-to-stack
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: promote-buffers-to-stack
// Pattern: none
// Cause: A buffer goes to the stack although it is freed through `extract_strided_metadata`, which
//   is how the deallocation pipeline frees all buffers.
func.func @free_base() {
  %buffer = memref.alloc() : memref<2xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %buffer : memref<2xi32> -> memref<i32>, index, index, index
  memref.dealloc %base : memref<i32>
  return
}
