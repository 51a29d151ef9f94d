// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: canonicalize
// Pattern: ClampIsNoOp
// Cause: The input is taken for a ranked tensor without a check.
func.func @f(%t: tensor<*xi16>) -> tensor<*xi16> {
  %r = tosa.clamp %t {min_val = 0 : i16, max_val = 9 : i16} : (tensor<*xi16>) -> tensor<*xi16>
  return %r : tensor<*xi16>
}
