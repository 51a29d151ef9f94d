// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of vector.transfer_read
// Newer: shows
// Cause: The least size of a scalable dimension is taken for its size, so a transfer that may
//   overrun is marked as in bounds.
func.func @head(%m: memref<4xi32>, %pad: i32) -> vector<[4]xi32> {
  %zero = arith.constant 0 : index
  %v = vector.transfer_read %m[%zero], %pad : memref<4xi32>, vector<[4]xi32>
  return %v : vector<[4]xi32>
}
