// RUN: mlir-opt %s --math-expand-ops
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: math-expand-ops
// Pattern: pattern of math.ceil
// Cause: The value is rounded through a 64-bit integer, which gives poison for infinities and other
//   floats beyond that range.
// Upstream: https://github.com/llvm/llvm-project/pull/170028
func.func @up(%x: f32) -> f32 {
  %magnitude = math.absf %x : f32
  %r = math.ceil %magnitude : f32
  return %r : f32
}
