// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: ShapeOfFromReshape
// Newer: shows
// Cause: The shape operand is cast to the result's type by an index_cast, which cannot change its
//   size too.
func.func @f(%t: tensor<*xf32>, %shape: tensor<?xi32>) -> tensor<3xindex> {
  %new = tensor.reshape %t(%shape) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %r = shape.shape_of %new : tensor<*xf32> -> tensor<3xindex>
  return %r : tensor<3xindex>
}
