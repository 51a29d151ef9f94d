// RUN: mlir-opt %s --convert-arith-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-spirv
// Pattern: ElementwiseArithOpPattern
// Cause: i1 is a boolean in SPIR-V, and gets an integer op.
func.func @f(%a: i1) {
  %r = arith.muli %a, %a : i1
  return
}
