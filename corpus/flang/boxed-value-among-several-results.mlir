// RUN: fir-opt %s --pass-pipeline='builtin.module(func.func(abstract-result))'
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: abstract-result
// Pattern: none
// Cause: If the first result is a box, the return loses all its operands, although the function has
//   other results.
// Same-as: complex-among-several-results
func.func @f(%b: !fir.box<!fir.ptr<f32>>, %n: i32) -> (!fir.box<!fir.ptr<f32>>, i32) {
  return %b, %n : !fir.box<!fir.ptr<f32>>, i32
}
