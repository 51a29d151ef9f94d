// RUN: mlir-opt %s --one-shot-bufferize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: A write with a mask counts as overwriting its whole destination, so the new buffer gets no
//   copy of the elements that the mask keeps.
func.func @first_few(%v: vector<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %nines = arith.constant dense<9> : tensor<4xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_write %v, %nines[%c0], %m {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}
