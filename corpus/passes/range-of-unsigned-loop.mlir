// RUN: mlir-opt %s --int-range-optimizations
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: int-range-optimizations
// Pattern: none
// Cause: The bounds of an unsigned loop are compared as signed numbers, so its induction variable
//   is taken for a constant.
// Confirmed: mlir-runner shows it.
func.func @last(%end: i8) -> i8 {
  %start = arith.constant 126 : i8
  %one = arith.constant 1 : i8
  %r = scf.for unsigned %i = %start to %end step %one iter_args(%seen = %end) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}
