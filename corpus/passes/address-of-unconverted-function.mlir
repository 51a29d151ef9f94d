// RUN: mlir-opt %s --convert-func-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-func-to-llvm
// Pattern: ConstantOpLowering
// Cause: The constant is lowered although its function cannot be.
// Unusual: No compiler is known to use that type there.
func.func private @g(tensor<2xi8>)
func.func @f() {
  %r = func.constant @g : (tensor<2xi8>) -> ()
  return
}
