// RUN: mlir-opt %s --test-emulate-narrow-int
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: test-emulate-narrow-int
// Pattern: ConvertMemRefLoad
// Cause: The element type is asked for its bit width although it is no integer or float.
// Same-as: flatten-memref-of-indices
func.func @f(%table: memref<2xmemref<8xi4>>, %i: index) {
  %row = memref.load %table[%i] : memref<2xmemref<8xi4>>
  return
}
