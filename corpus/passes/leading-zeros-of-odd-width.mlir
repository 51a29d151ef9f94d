// RUN: mlir-opt %s --math-expand-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: math-expand-ops
// Pattern: pattern of math.ctlz
// Cause: The binary search halves the bit width at each step, which is right only for a power of
//   two.
// Confirmed: mlir-runner shows it.
func.func @zeros(%x: i7) -> i7 {
  %r = math.ctlz %x : i7
  return %r : i7
}
