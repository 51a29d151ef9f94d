// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: fir-to-llvm-ir
// Pattern: CoordinateOpConversion
// Cause: The subscript is multiplied by the 64-bit stride without being extended first.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%b: !fir.box<!fir.array<?xf32>>, %i: i32) -> !fir.ref<f32> {
  %p = fir.coordinate_of %b, %i : (!fir.box<!fir.array<?xf32>>, i32) -> !fir.ref<f32>
  return %p : !fir.ref<f32>
}
