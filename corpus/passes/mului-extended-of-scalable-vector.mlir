// RUN: mlir-opt %s --convert-arith-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-llvm
// Pattern: MulIExtendedOpLowering
// Cause: The widened type loses its scalable dimension.
func.func @f(%a: vector<[2]xi16>) {
  %low, %high = arith.mului_extended %a, %a : vector<[2]xi16>
  return
}
