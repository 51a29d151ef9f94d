// RUN: mlir-opt %s --convert-arith-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-llvm
// Pattern: VectorConvertToLLVMPattern
// Cause: The result converts to i8, and only operands are checked for such floats.
func.func @f(%a: i16) {
  %r = arith.sitofp %a : i16 to f8E5M2
  return
}
