// RUN: fir-opt %s --fir-add-alias-tags
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: fir-add-alias-tags
// Pattern: none
// Cause: The module need not have a data layout, and the pass then uses one that was never
//   constructed.
// Unusual: Flang's front end is not known to write such IR.
func.func @f() {
  return
}
