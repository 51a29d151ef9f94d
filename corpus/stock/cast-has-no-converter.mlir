// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=legal
//
// Every converter can build every cast. Stock wants one from B's type to A's,
// and asks neither for it.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i12)]},
    B = {types = [(i1) -> (i11)]}}}} {
  // CHECK: scn.op(%{{.*}}) : (i12) -> ()
  %a = scn.op() : () -> i1
  %b = scn.op(%a) ["replace B", "alias"] : (i1) -> i1
  scn.op(%b) ["modify A"] : (i1) -> ()
}
