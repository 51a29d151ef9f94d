// RUN: mlir-opt %s --tosa-convert-integer-type-to-signless
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: tosa-convert-integer-type-to-signless
// Pattern: ConvertGenericOpWithIntegerTensorType
// Cause: The type becomes signless, and the op then reads its elements as signed.
// Unusual: The specification has no abs of unsigned numbers, though the verifier takes it.
func.func @size(%x: tensor<1xui8>) -> tensor<1xui8> {
  %r = tosa.abs %x : (tensor<1xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}
