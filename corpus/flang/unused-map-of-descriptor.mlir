// RUN: fir-opt %s --omp-map-info-finalization
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: omp-map-info-finalization
// Pattern: none
// Cause: The map's first user is looked up although it has none.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%p: !fir.ref<!fir.box<!fir.ptr<f32>>>) {
  %map = omp.map.info var_ptr(%p : !fir.ref<!fir.box<!fir.ptr<f32>>>, !fir.box<!fir.ptr<f32>>)
      map_clauses(to) capture(ByRef) -> !fir.ref<!fir.box<!fir.ptr<f32>>>
  return
}
