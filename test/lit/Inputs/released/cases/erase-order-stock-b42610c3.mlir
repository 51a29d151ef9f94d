// RUN: mlir-opt %s --scn-convert
//
// With no conversion at all: the greedy driver erases a copy of this op, and
// takes the definition ahead of its user. So do eraseOp and eraseBlock, with
// "op" and "block" in the plan.
module attributes {scn.plan = {version = 1, erase_copy = "greedy"}} {
  // CHECK-NOT: scn.graph
  scn.graph() ["erase"] : () -> () {
    scn.op(%a) : (i1) -> ()
    %a = scn.op() : () -> i1
  }
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=erase-order
