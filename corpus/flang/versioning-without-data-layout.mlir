// RUN: fir-opt %s --loop-versioning
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,hang,memory stock=crash,hang,memory
//
// Pass: loop-versioning
// Pattern: none
// Cause: The pass reports that the module has no data layout, and then asks that layout, which was never set, for a size.
// Same-as: alias-tags-without-data-layout
func.func @f(%a: !fir.box<!fir.array<?xf32>>, %n: index) {
  fir.do_loop %i = %n to %n step %n {
    %p = fir.coordinate_of %a, %i : (!fir.box<!fir.array<?xf32>>, index) -> !fir.ref<f32>
  }
  return
}
