// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// With rollback off, each change of type leaves a cast for the old users. A
// pattern without a converter must see the last value behind any number of them.
// CHECK: %[[LAST:.*]] = scn.op() : () -> i1
// CHECK-NEXT: scn.op(%[[LAST]]) : (i1) -> ()
module attributes {scn.plan = {version = 1, rollback = false, converters = {
    A = {types = [(i1) -> i2]}, B = {types = [(i2) -> i1]}}}} {
  %a = scn.op() [
      "replace A", "replace B", "replace A", "replace B", "replace A", "replace B",
      "replace A", "replace B", "replace A", "replace B", "replace A", "replace B",
      "replace A", "replace B", "replace A", "replace B", "replace A", "replace B",
      "replace A", "replace B", "replace A", "replace B", "replace A", "replace B",
      "replace A", "replace B", "replace A", "replace B", "replace A", "replace B",
      "replace A", "replace B", "replace A", "replace B"] : () -> i1
  scn.op(%a) ["replace"] : (i1) -> ()
}
