// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory,contract stock=crash,memory,contract
//
// Pass: fir-to-llvm-ir
// Pattern: BoxTypeDescOpConversion
// Cause: The type descriptor is read from the addendum, which the box of an intrinsic type does not
//   have.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%b: !fir.box<f64>) {
  %d = fir.box_tdesc %b : (!fir.box<f64>) -> !fir.tdesc<f64>
  return
}
