// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: transform-interpreter
// Pattern: transform.structured.pack
// Cause: An op on buffers is packed as if it were on tensors.
func.func @fill(%x: f32, %buffer: memref<3xf32>) {
  linalg.fill ins(%x : f32) outs(%buffer : memref<3xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %fill packed_sizes = [3] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
