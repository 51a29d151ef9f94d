// RUN: mlir-opt %s --arith-expand
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-expand
// Pattern: MaximumMinimumFOpConverter
// Cause: The comparison does not tell the two zeros apart.
// Confirmed: mlir-runner shows it.
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}
