// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: fir-to-llvm-ir
// Pattern: CoordinateOpConversion
// Cause: A complex number becomes a struct, which is then indexed with a value that is not
//   constant.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%b: !fir.box<complex<f32>>, %part: i32) -> !fir.ref<f32> {
  %p = fir.coordinate_of %b, %part : (!fir.box<complex<f32>>, i32) -> !fir.ref<f32>
  return %p : !fir.ref<f32>
}
