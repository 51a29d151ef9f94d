// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=failure
//
// The uses of %a are replaced, and then its user cannot be converted. The user
// fails in its own turn, and still has its old operand.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  %a = scn.op() ["redirect A"] : () -> i1
  // CHECK: error: failed to legalize operation 'scn.op' that was explicitly marked illegal
  // CHECK: see current operation: "scn.op"({{.*}}) {{.*}} : (i1) -> ()
  scn.op(%a) ["try decline A"] : (i1) -> ()
}
