// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=api
//
// When a pattern succeeds but what it made cannot be legalized, stock calls
// notifyPatternEnd twice for one notifyPatternBegin.
// CHECK-NOT: scn.mismatch
module attributes {scn.drill = {version = 1, kind = "order", seed = 7}} {}
