// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=deterministic,listener
// PLUMB-REPEATS: 24
//
// A value is forwarded ahead of its definition. Stock builds one cast or two,
// by the order of addresses.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:     scn.cast "source A"
  // CHECK-NOT: scn.cast
  %b = scn.op(%a) ["forward A"] : (i1) -> i1
  scn.op(%a) : (i1) -> ()
  %a = scn.op() ["replace A"] : () -> i1
  scn.op(%b) : (i1) -> ()
}
