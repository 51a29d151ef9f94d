// RUN: mlir-opt %s --one-shot-bufferize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: The type of a global is taken for a tensor type without a check.
ml_program.global private mutable @counter(0 : i32) : i32
func.func @f() -> i32 {
  %v = ml_program.global_load @counter : i32
  return %v : i32
}
