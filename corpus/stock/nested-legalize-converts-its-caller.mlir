// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=api
//
// With folding off, a pattern makes an op and calls `legalize` on it, and that
// op's pattern does the same. When the innermost pattern succeeds, stock takes
// the op in the middle for one of its products, and converts it a second time
// while its first pattern is still running.
// CHECK-NOT: scn.mismatch
module attributes {scn.drill = {version = 1, kind = "undo", seed = 230}} {}
