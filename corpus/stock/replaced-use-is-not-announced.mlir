// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=listener
//
// With rollback off, stock's replaceAllUsesWith gives the user a new operand
// without telling the listener.
module attributes {scn.plan = {version = 1, rollback = false}} {
  // CHECK: %[[NEW:.*]]:3 = scn.op()
  // CHECK: scn.op(%[[NEW]]#1)
  %a = scn.op() ["redirect"] : () -> i1
  scn.op(%a) : (i1) -> ()
}
