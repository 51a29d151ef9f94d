// RUN: mlir-opt %s --scn-convert
module attributes {scn.plan = {converters = {A = {types = [(i3) -> (i13, i13)]}, B = {types = [(i13) -> i23]}}, version = 1 : i64}} {
  %0 = scn.op() ["replace A", "replace B"] : () -> i3
  %1 = scn.op(%0) ["forward"] : (i3) -> i3
  scn.op(%1) : (i3) -> ()
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dangling-use
