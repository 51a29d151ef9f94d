// RUN: mlir-opt %s --convert-arith-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-llvm
// Pattern: AddUIExtendedOpLowering
// Cause: A 0-D vector keeps its unconverted type in the result struct.
func.func @f(%a: vector<i16>) {
  %sum, %carry = arith.addui_extended %a, %a : vector<i16>, vector<i1>
  return
}
