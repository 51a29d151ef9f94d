// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: AddIAddConstant
// Newer: shows
// Cause: Two additions are merged and keep nsw, although the sum of their constants wraps.
// Upstream: https://github.com/llvm/llvm-project/issues/140328
func.func @lifted(%x: i8) -> i32 {
  %step = arith.constant 100 : i8
  %once = arith.addi %x, %step overflow<nsw> : i8
  %twice = arith.addi %once, %step overflow<nsw> : i8
  %r = arith.extsi %twice : i8 to i32
  return %r : i32
}
