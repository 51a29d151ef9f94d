// RUN: mlir-opt %s --scn-convert
module attributes {scn.plan = {mode = "full", version = 1 : i64}} {
  scn.op() : () -> () {
    scn.yield()
  ^bb1:  // no predecessors
    scn.yield() ["replace"]
  }
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=legal
