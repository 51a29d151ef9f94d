// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.fuse_into_containing_op
// Cause: The fill moves into the loop, and so no longer reaches the elements that the loop leaves
//   alone.
func.func @first_two(%x: tensor<3xi8>, %value: i8) -> tensor<3xi8> {
  %filled = linalg.fill ins(%value : i8) outs(%x : tensor<3xi8>) -> tensor<3xi8>
  %r = scf.forall (%i) in (2) shared_outs(%out = %filled) -> tensor<3xi8> {
    %part = tensor.extract_slice %out[%i] [1] [1] : tensor<3xi8> to tensor<1xi8>
    %twice = arith.addi %part, %part : tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%i] [1] [1] : tensor<1xi8> into tensor<3xi8>
    }
  }
  return %r : tensor<3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.fuse_into_containing_op %fill into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
