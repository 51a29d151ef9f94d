// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder
// Newer: gone
// Cause: Once a size has become the constant 1, the slice drops that dimension, and keeps the one
//   that it dropped before. So its result is transposed.
func.func @row(%all: tensor<?x?x1xi32>, %n: index) -> tensor<?x?xi32> {
  %one = arith.constant 1 : index
  %row = tensor.extract_slice %all[0, 0, 0] [%one, %n, 1] [1, 1, 1] : tensor<?x?x1xi32> to tensor<?x?xi32>
  return %row : tensor<?x?xi32>
}
