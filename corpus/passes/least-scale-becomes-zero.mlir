// RUN: mlir-opt %s --arith-expand=include-f8e8m0=true
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-expand
// Pattern: F8E8M0ExtFOpConverter
// Cause: The exponent is shifted into place as if each scale were a normal f32, so the least scale,
//   2^-127, becomes 0.
func.func @widen(%bits: i8) -> f32 {
  %scale = arith.bitcast %bits : i8 to f8E8M0FNU
  %r = arith.extf %scale : f8E8M0FNU to f32
  return %r : f32
}
