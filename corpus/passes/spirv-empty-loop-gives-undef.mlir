// RUN: mlir-opt %s --convert-scf-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-scf-to-spirv
// Pattern: ForOpConversion
// Cause: The result of a loop is a variable that only the body stores to, so a loop that never runs
//   gives an undefined value.
func.func @doubled(%n: i32, %start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %start) -> i32 : i32 {
    %next = arith.addi %v, %v : i32
    scf.yield %next : i32
  }
  return %r : i32
}
