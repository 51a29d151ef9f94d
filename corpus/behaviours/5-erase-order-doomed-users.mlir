// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// Each op is erased before its users are. Its erasure waits for theirs, but
// for the two on a cycle.
module attributes {scn.plan = {version = 1}} {
  // CHECK-NOT: scn.op
  %a = scn.op() ["erase"] : () -> i1
  %b = scn.op(%a, %c) ["erase"] : (i1, i1) -> i1
  %c = scn.op(%b) ["erase"] : (i1) -> i1
  scn.op(%c) ["erase"] : (i1) -> ()
}
