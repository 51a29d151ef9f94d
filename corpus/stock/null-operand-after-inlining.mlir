// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dangling-use
//
// A block is inlined into a graph region, ahead of the value that replaces its
// argument. Stock does not replace that use, and leaves a null operand.
module attributes {scn.plan = {version = 1}} {
  // CHECK:      scn.op(%[[A:.*]]) : (i1) -> ()
  // CHECK-NEXT: %[[A]] = scn.op()
  scn.op(%a) ["inline"] : (i1) -> () {
  ^entry(%x: i1):
    scn.op(%x) : (i1) -> ()
    scn.yield()
  }
  %a = scn.op() : () -> i1
}
