// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=listener
//
// The first op is replaced, and then moves when the second pattern splits its
// block. Stock announces that move after the op's erasure.
module attributes {scn.plan = {version = 1}} {
  scn.op() : () -> () {
    // CHECK:      %[[A:.*]] = scn.op() : () -> i1
    // CHECK-NEXT: scn.br ^bb1(%[[A]] : i1)
    // CHECK-NEXT: ^bb1(%[[B:.*]]: i1):
    // CHECK-NEXT: scn.yield(%[[B]])
    %a = scn.op() ["replace", "split"] : () -> i1
    scn.yield(%a) : i1
  }
}
