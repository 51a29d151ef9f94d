// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
// PLUMB-ENGINE-OPTIONS: placement=dominance
//
// %b is cast for its user, and proves to be %a only when the round trips are
// gone. A named placement must share the two casts even so.
module attributes {scn.plan = {version = 1, rollback = false, converters = {
    A = {types = [(i2) -> (i12)]}}}} {
  // CHECK: scn.cast "source A"
  %a = scn.op() ["replace A"] : () -> i2
  %b = scn.op(%a) ["replace A", "alias"] : (i2) -> i2
  scn.op(%b) : (i2) -> ()
  scn.op(%a) : (i2) -> ()
}
