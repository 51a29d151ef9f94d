// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: ConvertTrivialIfToSelect
// Cause: The regions move with takeBody, and not through the rewriter.
// Uncounted: The plain tool does not show it.
func.func @f(%c: i1, %a: i32, %b: i32, %m: memref<i32>) -> i32 {
  %r = scf.if %c -> i32 {
    memref.store %a, %m[] : memref<i32>
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
