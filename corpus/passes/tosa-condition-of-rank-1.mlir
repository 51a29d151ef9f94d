// RUN: mlir-opt %s --tosa-to-scf
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: tosa-to-scf
// Pattern: WhileOpConverter
// Cause: A condition of one element is read as if it had rank 0.
func.func @f(%c: tensor<1xi1>, %a: tensor<i8>) {
  %r = tosa.while_loop (%x = %a) : (tensor<i8>) -> tensor<i8> {
    tosa.yield %c : tensor<1xi1>
  } do {
  ^body(%x: tensor<i8>):
    tosa.yield %x : tensor<i8>
  }
  return
}
