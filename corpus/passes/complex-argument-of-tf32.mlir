// RUN: mlir-opt %s --convert-func-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-func-to-llvm
// Pattern: none
// Cause: The converter builds a struct from an element type that did not convert.
// Unusual: No compiler is known to use that type there.
func.func @f(%a: complex<tf32>) {
  return
}
