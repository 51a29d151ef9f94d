// RUN: mlir-opt %s --arith-int-range-narrowing=int-bitwidths-supported=16
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-int-range-narrowing
// Pattern: NarrowCmpI
// Cause: Operands that fit the narrow type only as unsigned numbers are still compared with a
//   signed predicate.
// Upstream: https://github.com/llvm/llvm-project/pull/189676
// Confirmed: mlir-runner shows it.
func.func @is_large(%x: i16) -> i1 {
  %wide = arith.extui %x : i16 to i32
  %limit = arith.constant 9 : i32
  %r = arith.cmpi sgt, %wide, %limit : i32
  return %r : i1
}
