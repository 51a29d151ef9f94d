// RUN: mlir-opt %s --arith-expand=include-f4e2m1=true
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: arith-expand
// Pattern: F4E2M1ExtFOpConverter
// Cause: The value is computed as an f32 and then truncated to the result's type, even if that is
//   wider.
func.func @f(%x: f4E2M1FN) -> f64 {
  %r = arith.extf %x : f4E2M1FN to f64
  return %r : f64
}
