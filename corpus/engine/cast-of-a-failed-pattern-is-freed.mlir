// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// With rollback off, the cast for a failed pattern is freed early, and leaves a gap
// in the engine's list. Only the sanitized engine shows a careless look at that.
module attributes {scn.plan = {version = 1, rollback = false, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK-NOT: cast
  %a = scn.op() : () -> i1
  scn.op(%a) ["try decline A", "replace"] : (i1) -> ()
}
