// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// A pattern with no converter replaces %a, and then A and B each change its
// type. Only %a has a user. Its cast comes from the last value, and A builds
// it, since A changed the type first.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]},
    B = {types = [(i11) -> (i21)]}}}} {
  // CHECK:      %[[LAST:.*]] = scn.op() : () -> i21
  // CHECK-NEXT: %[[CAST:.*]] = scn.cast "source A"(%[[LAST]]) : (i21) -> i1
  // CHECK-NEXT: scn.op(%[[CAST]]) : (i1) -> ()
  %a = scn.op() ["replace", "replace A", "replace B"] : () -> i1
  scn.op(%a) : (i1) -> ()
}
