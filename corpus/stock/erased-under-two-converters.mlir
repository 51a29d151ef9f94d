// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=hang
//
// A value and both its users are erased, under converters that disagree on its
// type. Stock never ends.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]},
    B = {types = [(i1) -> (i12)]}}}} {
  // CHECK-NOT: scn.{{op|cast}}
  %a = scn.op() ["erase A"] : () -> i1
  scn.op(%a) ["erase A"] : (i1) -> ()
  scn.op(%a) ["erase B"] : (i1) -> ()
}
