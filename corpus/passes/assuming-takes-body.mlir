// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: AssumingOpRemoveUnusedResults
// Cause: The region moves with takeBody, and not through the rewriter.
// Uncounted: The plain tool does not show it.
func.func @f(%w: !shape.witness, %m: memref<i32>, %a: i32) {
  %unused = shape.assuming %w -> i32 {
    memref.store %a, %m[] : memref<i32>
    shape.assuming_yield %a : i32
  }
  return
}
