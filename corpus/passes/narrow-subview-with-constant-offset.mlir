// RUN: mlir-opt %s --test-emulate-narrow-int
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: test-emulate-narrow-int
// Pattern: ConvertMemRefSubview
// Cause: The new subview's offset folds to a constant, while its type keeps a dynamic one.
func.func @f() -> i4 {
  %zero = arith.constant 0 : index
  %m = memref.alloc() : memref<4x8xi4>
  %s = memref.subview %m[%zero, 0] [2, 8] [1, 1]
      : memref<4x8xi4> to memref<2x8xi4, strided<[8, 1], offset: ?>>
  %r = memref.load %s[%zero, %zero] : memref<2x8xi4, strided<[8, 1], offset: ?>>
  return %r : i4
}
