// RUN: mlir-opt %s --test-linalg-transform-patterns=test-vector-transfer-forwarding-patterns
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-linalg-transform-patterns
// Pattern: LinalgCopyVTWForwardingPattern
// Cause: A write is sent past a buffer to the target of a copy, though that buffer is used later.
func.func @keep(%lanes: vector<4xi32>, %target: memref<2xi32>) -> memref<4xi32> {
  %zero = arith.constant 0 : index
  %buffer = memref.alloc() : memref<4xi32>
  %half = memref.subview %buffer[0] [2] [1] : memref<4xi32> to memref<2xi32>
  vector.transfer_write %lanes, %buffer[%zero] : vector<4xi32>, memref<4xi32>
  memref.copy %half, %target : memref<2xi32> to memref<2xi32>
  return %buffer : memref<4xi32>
}
