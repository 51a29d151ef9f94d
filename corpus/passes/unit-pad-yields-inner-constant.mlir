// RUN: mlir-opt %s --linalg-fold-unit-extent-dims
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=dangling-use,erase-order stock=dangling-use,erase-order
//
// Pass: linalg-fold-unit-extent-dims
// Pattern: DropPadUnitDims
// Cause: The new pad yields the old padding value, although that is defined inside the region that
//   is erased.
func.func @f(%t: tensor<1x3xf32>, %x: f32) -> tensor<1x4xf32> {
  %r = tensor.pad %t low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %half = arith.constant 0.5 : f32
    tensor.yield %half : f32
  } : tensor<1x3xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
