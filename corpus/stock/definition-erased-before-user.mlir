// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=erase-order
//
// With rollback off, stock erases through RewriterBase::eraseOp. In a graph
// region that takes the last op first, even while an earlier one uses it.
module attributes {scn.plan = {version = 1, rollback = false}} {
  // CHECK-NOT: scn.graph
  scn.graph() ["erase"] : () -> () {
    scn.op(%a) : (i1) -> ()
    %a = scn.op() : () -> i1
  }
}
