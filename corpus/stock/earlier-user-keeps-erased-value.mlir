// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=legal
//
// With rollback off, the header says that replaceAllUsesWith replaces every
// use. Stock skips those ahead of the replacement in a graph region, and then
// fails on the erased op.
module attributes {scn.plan = {version = 1, rollback = false}} {
  // CHECK:      scn.op(%[[THREE:.*]]#1) : (i1) -> ()
  // CHECK-NEXT: %[[THREE]]:3 = scn.op()
  scn.op(%a) : (i1) -> ()
  %a = scn.op() ["redirect_erase"] : () -> i1
}
