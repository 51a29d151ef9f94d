// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=failure
//
// A pattern wants a legal op's result in two pieces, and A cannot build that
// cast.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11, i12)], no_target = [i11]}}}} {
  %a = scn.op() : () -> i1
  // CHECK: error: failed to legalize unresolved materialization from ('i1') to ('i11', 'i12') that remained live
  scn.op(%a) ["replace A"] : (i1) -> ()
}
