// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: An argument with a layout attribute is taken for a ranked tensor without a check.
// Same-as: clamp-of-unranked
func.func @f(%t: tensor<*xf32> {bufferization.buffer_layout = affine_map<(d0) -> (d0 + 1)>}) {
  return
}
