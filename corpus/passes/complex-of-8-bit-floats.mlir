// RUN: mlir-opt %s --convert-complex-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-complex-to-llvm
// Pattern: AddOpConversion
// Cause: The parts convert to i8, and still get float ops.
// Same-as: sitofp-to-8-bit-float
func.func @f(%a: complex<f8E5M2>) {
  %r = complex.add %a, %a : complex<f8E5M2>
  return
}
