// RUN: mlir-opt %s --math-expand-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: math-expand-ops
// Pattern: pattern of math.ceil
// Cause: Inputs between -1 and 0 give +0, and should give -0.
// Upstream: https://github.com/llvm/llvm-project/issues/218111
// Confirmed: mlir-runner shows it.
func.func @over_ceiling(%x: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %up = math.ceil %x : f64
  %r = arith.divf %one, %up : f64
  return %r : f64
}
