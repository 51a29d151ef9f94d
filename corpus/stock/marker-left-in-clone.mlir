// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=casts
//
// A cloned region holds one of the driver's casts. Stock leaves the copy in
// the output, with an internal attribute.
module attributes {scn.plan = {version = 1, rollback = false, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:      ^bb0(%[[A:.*]]: i11):
  // CHECK-NEXT: scn.yield(%[[A]]) : i11
  scn.op() ["signature A", "clone"] : () -> () {
  ^entry(%a: i1):
    scn.yield(%a) ["replace A"] : i1
  }
}
