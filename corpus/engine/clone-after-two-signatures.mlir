// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// %b is replaced with no converter, and then under A. The cast in the clone is
// for A to build.
module attributes {scn.plan = {version = 1, beyond_stock = true, converters = {
    A = {types = [(i2) -> (i12)]}}}} {
  // CHECK: scn.cast "source A"
  scn.op() ["bind", "signature A", "clone"] : () -> () {
  ^entry(%a: i2, %b: i2):
    scn.yield()
  ^unreachable:
    scn.op(%b) : (i2) -> ()
    scn.yield()
  }
}
