// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform-interpreter
// Pattern: transform.structured.hoist_pad
// Cause: After the loop, the result is cut out of the padded tile at the offsets of the whole tensor.
func.func @product(%a: tensor<3x3xi8>, %b: tensor<3x1xi8>, %c: tensor<3x1xi8>) -> tensor<3x1xi8> {
  %r = linalg.matmul ins(%a, %b : tensor<3x3xi8>, tensor<3x1xi8>) outs(%c : tensor<3x1xi8>) -> tensor<3x1xi8>
  return %r : tensor<3x1xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %padded, %pads, %copy = transform.structured.pad %tile
        {padding_values = [0 : i8, 0 : i8, 0 : i8], padding_dimensions = [0, 1, 2], copy_back_op = "none"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad = transform.get_producer_of_operand %padded[2] : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loops#1 : !transform.any_op
    transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
