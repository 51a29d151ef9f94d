// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=legal
//
// An unreachable block holds an op that has another. The outer one must be
// converted first, or the clone copies a terminator that is already replaced.
module attributes {scn.plan = {version = 1, mode = "full"}} {
  // CHECK-NOT: ["
  scn.op() : () -> () {
    scn.yield()
  ^outer:
    scn.op() ["clone"] : () -> () {
      scn.yield()
    ^inner:
      scn.yield() ["replace"]
    }
    scn.yield()
  }
}
