// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: fir-to-llvm-ir
// Pattern: ConvertOpConversion
// Cause: The result's type has no counterpart in LLVM, and the null type is used.
// Same-as: complex-argument-of-tf32
func.func @f(%n: i16) {
  %x = fir.convert %n : (i16) -> tf32
  return
}
