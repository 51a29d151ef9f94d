// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: FoldTargetTensorCast
// Cause: The region moves with takeBody, and the pad is replaced by a value of the cast's type.
// Uncounted: The plain tool does not show it.
func.func @f(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %p = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %c = tensor.cast %p : tensor<?xf32> to tensor<8xf32>
  return %c : tensor<8xf32>
}
