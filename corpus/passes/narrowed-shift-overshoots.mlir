// RUN: mlir-opt %s --arith-int-range-narrowing=int-bitwidths-supported=8
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-int-range-narrowing
// Pattern: NarrowElementwise
// Cause: A shift is narrowed although its amount reaches the narrow type's width, which gives
//   poison.
// Upstream: https://github.com/llvm/llvm-project/issues/218191
func.func @high_part(%x: i8) -> i32 {
  %wide = arith.extui %x : i8 to i32
  %twelve = arith.constant 12 : i32
  %r = arith.shrui %wide, %twelve : i32
  return %r : i32
}
