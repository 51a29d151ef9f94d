// RUN: mlir-opt %s --convert-async-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-async-to-llvm
// Pattern: RuntimeCreateOpLowering
// Cause: The runtime is declared in the outer module, where a call in an inner one cannot see it.
module {
  module {
    func.func @f() {
      %t = async.runtime.create : !async.token
      return
    }
  }
}
