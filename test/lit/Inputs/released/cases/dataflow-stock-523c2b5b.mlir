// RUN: mlir-opt %s --scn-convert
//
// A pattern fails after it got a cast of %b. When stock has rolled that back, %b
// is made from nothing, and %a is lost in IR that verifies.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11), (i3) -> (i13, i11)]}}}} {
  // CHECK:      %[[A:.*]] = scn.op() : () -> i1
  // CHECK-NEXT: scn.cast "target A"(%[[A]])
  %a = scn.op() : () -> i1
  %b = scn.op(%a) ["forward A"] : (i1) -> i3
  scn.op(%b) ["try replace A", "replace"] : (i3) -> ()
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dataflow
