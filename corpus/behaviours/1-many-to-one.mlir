// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// %a changes type first, and has no user of its own. Later %b and %c are
// replaced by %a, and only their users stay. They share one cast.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:      %[[NEW:.*]] = scn.op() : () -> i11
  // CHECK-NEXT: %[[CAST:.*]] = scn.cast "source A"(%[[NEW]])
  // CHECK-NEXT: scn.op(%[[CAST]], %[[CAST]])
  %a = scn.op() ["replace A"] : () -> i1
  %b = scn.op(%a) ["alias"] : (i1) -> i1
  %c = scn.op(%b) ["alias"] : (i1) -> i1
  scn.op(%b, %c) : (i1, i1) -> ()
}
