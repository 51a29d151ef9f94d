// RUN: mlir-opt %s --convert-arith-to-emitc
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-emitc
// Pattern: IntegerOpConversion
// Cause: Integers that C does not have are not refused.
func.func @f(%a: i24) {
  %r = arith.addi %a, %a : i24
  return
}
