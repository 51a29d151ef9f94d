// RUN: fir-opt %s --add-debug-info
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: add-debug-info
// Pattern: none
// Cause: The debug type of a complex number is built from the width of a float, although its parts
//   may be integers.
// Unusual: Flang's front end is not known to write such IR.
func.func @_QPf(%z: complex<i32>) {
  return
}
