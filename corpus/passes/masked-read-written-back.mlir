// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of vector.transfer_write
// Newer: gone
// Cause: A write of what was just read from the same place folds away, although a mask has put the
//   padding into some lanes.
func.func @clear_unless(%in: tensor<2xi32>, %keep: vector<2xi1>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %lanes = vector.transfer_read %in[%c0], %zero, %keep : tensor<2xi32>, vector<2xi32>
  %out = vector.transfer_write %lanes, %in[%c0] : vector<2xi32>, tensor<2xi32>
  return %out : tensor<2xi32>
}
