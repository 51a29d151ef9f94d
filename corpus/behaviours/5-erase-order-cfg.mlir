// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// The blocks of an erased op are listed out of order, and one is unreachable.
// They must go users first, and otherwise in post-order. Stock announces them
// first to last, which it may with rollback on.
module attributes {scn.plan = {version = 1}} {
  // CHECK-NOT: scn.op
  scn.op() ["erase"] : () -> () {
    %a = scn.op() : () -> i1
    scn.br ^middle
  ^last:
    scn.op(%a, %b) : (i1, i2) -> () {
      scn.yield(%b) : i2
    }
    scn.yield()
  ^middle:
    %b = scn.op(%a) : (i1) -> i2
    scn.br ^last, ^middle
  ^unreachable:
    scn.yield(%b) : i2
  }
}
