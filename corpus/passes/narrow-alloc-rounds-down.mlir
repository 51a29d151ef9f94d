// RUN: mlir-opt %s --test-emulate-narrow-int
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-emulate-narrow-int
// Pattern: ConvertMemRefAllocation
// Cause: The number of bytes of a dynamic allocation is rounded down, so the last elements lie
//   outside of it.
func.func @round_trip(%n: index, %x: i4) -> i4 {
  %first = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xi4>
  memref.store %x, %m[%first] : memref<?xi4>
  %r = memref.load %m[%first] : memref<?xi4>
  return %r : i4
}
