// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dominance
//
// An unreachable block may use the values of both arms. Stock puts a cast of them
// into one arm.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11, i14)]}, B = {}}}} {
  // CHECK: no predecessors
  scn.op() ["descend"] : () -> () {
  ^entry(%a: i1):
    scn.br ^left(%a : i1), ^right(%a : i1) ["cancel B"]
  ^left(%l: i1):
    scn.yield()
  ^right(%r: i1):
    %x = scn.op() : () -> i1
    scn.yield()
  ^unreachable:
    %y = scn.op(%l, %x) ["redirect_if", "replace A", "alias A"] : (i1, i1) -> i1
    scn.br ^right(%y : i1) ["replace B"]
  }
}
