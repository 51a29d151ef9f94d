// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=failure
//
// The user of %a needs a cast from the end of the chain, and A cannot build it.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)], no_source = [i1]}}}} {
  // CHECK: :[[@LINE+2]]:{{.*}} error: failed to legalize unresolved materialization from ('i11') to ('i1') that remained live after conversion{{$}}
  // CHECK: :[[@LINE+2]]:{{.*}} note: see existing live user here
  %a = scn.op() ["replace", "replace A"] : () -> i1
  scn.op(%a) : (i1) -> ()
}
