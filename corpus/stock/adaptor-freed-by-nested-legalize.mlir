// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// A pattern legalizes its region and then uses its adaptor. When a nested
// pattern fails to match, stock frees the adaptor's cast. What follows depends
// on the freed memory, so stock is not run.
module attributes {scn.plan = {version = 1, rollback = false, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:      %[[A:.*]] = scn.op() : () -> i1
  // CHECK-NEXT: %[[CAST:.*]] = scn.cast "target A"(%[[A]])
  // CHECK-NEXT: scn.op(%[[CAST]]) : (i11) -> () {
  %a = scn.op() : () -> i1
  scn.op(%a) ["descend A"] : (i1) -> () {
    scn.op() ["try decline A", "replace A"] : () -> ()
    scn.yield()
  }
}
