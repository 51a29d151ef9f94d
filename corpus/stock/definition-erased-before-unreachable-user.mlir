// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=erase-order
//
// RewriterBase::eraseOp takes the reachable blocks first, although an
// unreachable one uses their values.
module attributes {scn.plan = {version = 1, rollback = false}} {
  // CHECK-NOT: scn.op
  scn.op() ["erase"] : () -> () {
    %a = scn.op() : () -> i1
    scn.yield()
  ^unreachable:
    scn.yield(%a) : i1
  }
}
