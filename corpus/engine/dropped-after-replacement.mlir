// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// A value is replaced, the replacement is dropped, and the value is forwarded
// twice. Every user that stays gets a value from nothing.
module attributes {scn.plan = {version = 1, beyond_stock = true, converters = {
    A = {types = [(i5) -> ()]}}}} {
  // CHECK: %[[NONE:.*]] = scn.cast "source A"() : () -> i5
  // CHECK: scn.op(%[[NONE]], %[[NONE]])
  %a = scn.op() ["replace", "replace A"] : () -> i5
  %b = scn.op(%a) ["alias A"] : (i5) -> i5
  %c = scn.op(%b) ["alias A"] : (i5) -> i5
  scn.op(%a, %c) : (i5, i5) -> ()
}
