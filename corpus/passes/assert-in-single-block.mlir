// RUN: mlir-opt %s --convert-cf-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-cf-to-llvm
// Pattern: AssertOpLowering
// Cause: The block is split inside a parent that allows only one.
// Same-as: if-in-single-block
func.func @f(%c: i1) {
  affine.for %i = 0 to 2 {
    cf.assert %c, "no"
  }
  return
}
