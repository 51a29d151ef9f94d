// RUN: mlir-opt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-linalg-transform-patterns
// Pattern: SimplifyUnPackToCollapseShape
// Cause: An unpack of a dynamic size becomes a collapse of all its tiles, so the padding of the
//   last tile stays in the result.
func.func @flat(%tiles: tensor<?x4xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %init : tensor<?x4xi32> -> tensor<?xi32>
  return %flat : tensor<?xi32>
}
