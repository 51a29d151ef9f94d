// RUN: mlir-opt %s --remove-dead-values
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: remove-dead-values
// Pattern: none
// Newer: shows
// Cause: The arguments of an uncalled function are dropped while a loop still uses one, and the
//   clean-up patterns read the null operand.
// Uncounted: The checkers show it on this case, but the fuzzer did not find it by itself.
func.func private @never_called(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %k = %zero to %n step %one {
    vector.print str "tick"
  }
  return
}
