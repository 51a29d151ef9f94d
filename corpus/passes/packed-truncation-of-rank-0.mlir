// RUN: mlir-opt %s --convert-arith-to-amdgpu=allow-packed-f16-round-to-zero=true
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: convert-arith-to-amdgpu
// Pattern: TruncfToFloat16RewritePattern
// Cause: A vector of rank 0 is indexed as if it had rank 1.
func.func @f(%v: vector<f32>) -> vector<f16> {
  %r = arith.truncf %v : vector<f32> to vector<f16>
  return %r : vector<f16>
}
