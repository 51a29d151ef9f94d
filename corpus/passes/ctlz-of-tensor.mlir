// RUN: mlir-opt %s --convert-math-to-funcs=convert-ctlz
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-math-to-funcs
// Pattern: CtlzOpLowering
// Cause: A tensor is passed to the function for its element type.
func.func @f(%a: tensor<2xi16>) {
  %r = math.ctlz %a : tensor<2xi16>
  return
}
