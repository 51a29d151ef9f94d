// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=legal
//
// Stock never visits an unreachable block. It reports success with illegal ops
// left, and a branch that no longer fits its successor.
module attributes {scn.plan = {version = 1, mode = "full", converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  scn.op() : () -> () {
  ^entry(%a: i1):
    scn.br ^join(%a : i1) ["replace A"]
  // CHECK:      no predecessors
  // CHECK-NEXT: scn.br ^bb2(%{{.*}} : i11){{$}}
  ^unreachable:
    scn.br ^join(%a : i1) ["replace A"]
  ^join(%b: i1):
    scn.yield()
  // CHECK:      no predecessors
  // CHECK-NEXT: scn.yield(){{$}}
  ^alone:
    scn.yield() ["replace"]
  }
}
