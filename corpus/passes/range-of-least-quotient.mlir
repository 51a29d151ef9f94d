// RUN: mlir-opt %s --int-range-optimizations
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: int-range-optimizations
// Pattern: none
// Cause: The rounded-up quotient of the least integer is taken for positive.
// Uncounted: The checkers show it on this case, but the fuzzer did not find it by itself.
// Upstream: https://github.com/llvm/llvm-project/pull/215696
// Confirmed: mlir-runner shows it.
func.func @is_negative(%d: i8) -> i32 {
  %least = arith.constant -128 : i8
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %by = arith.maxsi %d, %two : i8
  %q = arith.ceildivsi %least, %by : i8
  %neg = arith.cmpi slt, %q, %zero : i8
  %r = arith.extui %neg : i1 to i32
  return %r : i32
}
