// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory,crash stock=memory,crash
//
// Pass: canonicalize
// Pattern: ReinterpretCastOpConstantFolder
// Cause: A constant size of -2^63 is made static, where that number stands for a dynamic size.
// Upstream: https://github.com/llvm/llvm-project/pull/223609
// Unusual: The input would have undefined behaviour if it ran.
func.func @f(%m: memref<?xi8>) -> memref<?xi8> {
  %size = arith.constant -9223372036854775808 : index
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [%size], strides: [1]
      : memref<?xi8> to memref<?xi8>
  return %r : memref<?xi8>
}
