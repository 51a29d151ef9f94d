// RUN: fir-opt %s --lower-workshare
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: lower-workshare
// Pattern: none
// Cause: A workshare of several blocks becomes an omp.single, and the loop wrappers inside are left
//   without their parent.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%n: index) {
  omp.workshare {
    cf.br ^loop
  ^loop:
    omp.workshare.loop_wrapper {
      omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
