// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=failure
//
// A pattern erases an op whose user stays, and there is no converter to make
// up a value.
module attributes {scn.plan = {version = 1}} {
  // CHECK: error: failed to legalize unresolved materialization from () to ('i1') that remained live after conversion: pattern 'erase' erased 'scn.op', which is still in use
  // CHECK: note: see existing live user here
  %a = scn.op() ["erase"] : () -> i1
  scn.op(%a) : (i1) -> ()
}
