// RUN: mlir-opt %s --arith-int-range-narrowing=int-bitwidths-supported=32
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-int-range-narrowing
// Pattern: NarrowElementwise
// Cause: An unsigned remainder is narrowed although its dividend may be negative.
// Uncounted: The checkers show it on this case, but the fuzzer did not find it by itself.
// Confirmed: mlir-runner shows it.
func.func @rest(%x: i32) -> i32 {
  %wide = arith.extsi %x : i32 to i64
  %by = arith.constant 2147483629 : i64
  %r = arith.remui %wide, %by : i64
  %low = arith.trunci %r : i64 to i32
  return %low : i32
}
