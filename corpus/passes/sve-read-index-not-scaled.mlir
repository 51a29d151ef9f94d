// RUN: mlir-opt %s --arm-sve-legalize-vector-storage
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arm-sve-legalize-vector-storage
// Pattern: LegalizeTransferRead
// Cause: Trailing dimensions are collapsed into one, and the index into that is not multiplied by
//   their sizes.
func.func @rows(%m: memref<8x2xi8>, %pad: i8) -> vector<[2]x2xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %v = vector.transfer_read %m[%one, %zero], %pad {in_bounds = [true, true]}
      : memref<8x2xi8>, vector<[2]x2xi8>
  return %v : vector<[2]x2xi8>
}
