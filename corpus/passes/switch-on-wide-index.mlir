// RUN: mlir-opt %s --convert-scf-to-cf
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-scf-to-cf
// Pattern: IndexSwitchLowering
// Cause: The index is cut to 32 bits before the switch.
// Upstream: https://github.com/llvm/llvm-project/issues/111589
func.func @f(%i: index, %a: i8, %b: i8) -> i8 {
  %r = scf.index_switch %i -> i8
  case 0 {
    scf.yield %a : i8
  }
  default {
    scf.yield %b : i8
  }
  return %r : i8
}
