// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dangling-use
//
// A value becomes two, each of those is converted again, and the value is
// forwarded to a legal user. Stock leaves that user a null operand.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i3) -> (i13, i13)]},
    B = {types = [(i13) -> (i23)]}}}} {
  // CHECK:      %[[NEW:.*]]:2 = scn.op() : () -> (i23, i23)
  // CHECK-NEXT: %[[CAST:.*]] = scn.cast "source A"(%[[NEW]]#0, %[[NEW]]#1) : (i23, i23) -> i3
  // CHECK-NEXT: scn.op(%[[CAST]])
  %a = scn.op() ["replace A", "replace B"] : () -> i3
  %b = scn.op(%a) ["forward B"] : (i3) -> i3
  scn.op(%b) : (i3) -> ()
}
