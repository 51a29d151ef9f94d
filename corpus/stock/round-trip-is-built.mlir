// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=casts,deterministic
// PLUMB-REPEATS: 24
//
// %c is %a, by way of three values. An erased op once cast those further, and so
// stock builds a cast there and a cast back.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11, i11, i11), (i11) -> (i21)]}}}} {
  // CHECK:      %[[A:.*]] = scn.op() : () -> i1
  // CHECK-NEXT: scn.op(%[[A]])
  %a = scn.op() : () -> i1
  %b = scn.op(%a) ["replace A", "forward A"] : (i1) -> i1
  %c = scn.op(%a) ["forward A"] : (i1) -> i1
  scn.op(%c) : (i1) -> ()
}
