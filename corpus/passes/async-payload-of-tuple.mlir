// RUN: mlir-opt %s --convert-async-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-async-to-llvm
// Pattern: RuntimeCreateOpLowering
// Cause: The payload has no LLVM type, and the null result is used.
// Unusual: No compiler is known to use that type there.
func.func @f() {
  %r = async.runtime.create : !async.value<tuple<i8>>
  return
}
