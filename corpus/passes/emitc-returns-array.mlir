// RUN: mlir-opt %s --convert-to-emitc
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-to-emitc
// Pattern: FuncOpConversion
// Cause: A memref result becomes an array, which C cannot return.
func.func @f() -> memref<3xi8> {
  %r = memref.alloc() : memref<3xi8>
  return %r : memref<3xi8>
}
