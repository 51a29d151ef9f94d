// RUN: mlir-opt %s --one-shot-bufferize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: one-shot-bufferize
// Pattern: none
// Cause: A write to a slice of a shared output is done in place, although nothing inserts that
//   slice into the result.
func.func @untouched(%x: i32) -> i32 {
  %first = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %t = tensor.from_elements %x, %x : tensor<2xi32>
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<2xi32> {
    %slice = tensor.extract_slice %out[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %private = tensor.insert %seven into %slice[%first] : tensor<1xi32>
    scf.forall.in_parallel {
    }
  }
  %e = tensor.extract %r[%first] : tensor<2xi32>
  return %e : i32
}
