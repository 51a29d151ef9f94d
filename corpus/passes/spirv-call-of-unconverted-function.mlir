// RUN: mlir-opt %s --convert-func-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-func-to-spirv
// Pattern: CallOpPattern
// Cause: The call is lowered although its callee cannot be.
// Same-as: address-of-unconverted-function
func.func @callee() {
  return
^unused(%odd: i7):
  return
}
func.func @caller() {
  call @callee() : () -> ()
  return
}
