// RUN: mlir-opt %s --promote-buffers-to-stack
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: promote-buffers-to-stack
// Pattern: none
// Cause: The data layout is asked for the size of an element type that it does not know, and
//   aborts.
func.func @f() {
  %table = memref.alloc() : memref<2xmemref<8xf32>>
  return
}
