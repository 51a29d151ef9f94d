// RUN: mlir-opt %s --test-vector-unrolling-patterns
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-vector-unrolling-patterns
// Pattern: UnrollReductionPattern
// Cause: The partial reductions are combined with each other, and not with the accumulator.
// Confirmed: mlir-runner shows it.
func.func @total(%v: vector<4xi32>, %acc: i32) -> i32 {
  %r = vector.reduction <add>, %v, %acc : vector<4xi32> into i32
  return %r : i32
}
