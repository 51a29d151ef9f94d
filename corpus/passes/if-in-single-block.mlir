// RUN: mlir-opt %s --convert-scf-to-cf
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-scf-to-cf
// Pattern: IfLowering
// Cause: The block is split inside a parent that allows only one.
func.func @f(%c: i1, %m: memref<i1>) {
  affine.for %i = 0 to 2 {
    scf.if %c {
      memref.store %c, %m[] : memref<i1>
    }
  }
  return
}
