// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// Both arms of a diamond use a value that becomes two, one in each of two
// blocks. The one cast stands where both pieces dominate it, ahead of the arms.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11, i12), (i5) -> ()]}}}} {
  scn.op() : () -> () {
    // CHECK:      %[[FIRST:.*]]:2 = scn.op() : () -> (i11, i12)
    // CHECK:      ^bb1(%[[SECOND:.*]]: i12):
    // CHECK-NEXT: %[[CAST:.*]] = scn.cast "source A"(%[[FIRST]]#0, %[[SECOND]])
    %a = scn.op() ["split A"] : () -> i1
    scn.br ^left, ^right
  ^left:
    // CHECK: scn.op(%[[CAST]])
    scn.op(%a) : (i1) -> ()
    scn.yield()
  ^right:
    // CHECK: scn.op(%[[CAST]])
    scn.op(%a) : (i1) -> ()
    scn.yield()
  }
}
