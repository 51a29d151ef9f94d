// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: fir-to-llvm-ir
// Pattern: none
// Cause: The type converter builds an array from an element type that did not convert.
// Same-as: complex-argument-of-tf32
func.func @f() {
  %a = fir.alloca !fir.array<4xtf32>
  return
}
