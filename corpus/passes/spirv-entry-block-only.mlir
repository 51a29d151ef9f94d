// RUN: mlir-opt %s --convert-func-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-func-to-spirv
// Pattern: FuncOpConversion
// Cause: Only the entry block is retyped, so a branch no longer fits its successor.
func.func @f(%a: i4) {
  cf.br ^next(%a : i4)
^next(%b: i4):
  return
}
