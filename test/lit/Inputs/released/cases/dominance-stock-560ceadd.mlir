// RUN: mlir-opt %s --scn-convert
//
// %b is replaced by a cast of %a, and its user wants yet another type. Stock
// ends with two casts that feed each other, and %a is lost.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i2) -> (i12), (i4) -> (i14)]}}}} {
  scn.op() : () -> () {
  ^entry(%a: i2):
    // CHECK:      %[[FIRST:.*]] = scn.cast "target A"(%arg0) : (i2) -> i12
    // CHECK-NEXT: %[[SECOND:.*]] = scn.cast "target A"(%[[FIRST]]) : (i12) -> i14
    // CHECK-NEXT: scn.op(%[[SECOND]])
    %b = scn.op(%a) ["forward A"] : (i2) -> i4
    scn.op(%b) ["replace A"] : (i4) -> ()
    scn.yield()
  }
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=dominance
