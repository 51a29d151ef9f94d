// RUN: fir-opt %s --target-rewrite=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: target-rewrite
// Pattern: none
// Cause: A return with a complex value is rebuilt with that value alone, and loses the other
//   results.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%z: complex<f32>, %n: i32) -> (complex<f32>, i32) {
  return %z, %n : complex<f32>, i32
}
