// RUN: mlir-opt %s --convert-to-emitc
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-to-emitc
// Pattern: ReturnOpConversion
// Cause: The return is lowered although its function cannot be.
// Same-as: address-of-unconverted-function
func.func @f(%odd: i5) {
  return
}
