// RUN: mlir-opt %s --async-to-async-runtime
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: async-to-async-runtime
// Pattern: AwaitTokenOpLowering
// Cause: The error block is added without the rewriter, and would outlast a rollback.
// Uncounted: The plain tool does not show it.
func.func @f(%t: !async.token) {
  %done = async.execute {
    async.await %t : !async.token
    async.yield
  }
  return
}
