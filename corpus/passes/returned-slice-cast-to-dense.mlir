// RUN: mlir-opt %s '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: A returned slice is cast to the identity layout without a copy, although its rows have the
//   stride of the whole tensor.
func.func @corner(%in: tensor<?x?xi32>, %size: index) -> tensor<?x?xi32> {
  %corner = tensor.extract_slice %in[0, 0] [%size, %size] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  return %corner : tensor<?x?xi32>
}
