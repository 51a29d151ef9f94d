// RUN: mlir-opt %s --convert-func-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-func-to-llvm
// Pattern: FuncOpConversion
// Cause: A pointer attribute is copied to an argument that becomes a struct.
func.func @f(%a: complex<f32> {llvm.noalias}) {
  return
}
