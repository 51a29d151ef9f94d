// RUN: mlir-opt %s --arm-sme-vector-legalization
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arm-sme-vector-legalization
// Pattern: LowerColumnTransferReadToLoops
// Cause: A column is read by a loop of plain loads, although the transfer may overrun and must then
//   give its padding.
func.func @column(%m: memref<2x2xf32>, %pad: f32) -> vector<[4]x1xf32> {
  %one = arith.constant 1 : index
  %v = vector.transfer_read %m[%one, %one], %pad : memref<2x2xf32>, vector<[4]x1xf32>
  return %v : vector<[4]x1xf32>
}
