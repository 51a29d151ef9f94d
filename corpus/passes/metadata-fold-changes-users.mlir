// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: fold of memref.extract_strided_metadata
// Cause: The folder builds constants, and gives them to the users of its op.
// Uncounted: The plain tool does not show it.
func.func @f(%m: memref<4x?xf32>) -> (index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %sizes#1 : index, index
}
