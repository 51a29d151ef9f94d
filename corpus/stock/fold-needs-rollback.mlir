// RUN: mlir-opt %s --convert-to-llvm=allow-pattern-rollback=0
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=crash
//
// With rollback off, a fold gives a constant that cannot be legalized. Stock
// aborts the process.
// CHECK: error: a fold produced IR that could not be legalized
func.func @extent() -> !shape.size {
  %five = shape.const_size 5
  %area = shape.mul %five, %five : !shape.size, !shape.size -> !shape.size
  return %area : !shape.size
}
