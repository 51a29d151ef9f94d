// RUN: mlir-opt %s --convert-shape-to-std
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: convert-shape-to-std
// Pattern: ReduceOpConverter
// Cause: A yielded value is looked up among the cloned ones, although it may be defined outside of
//   the body.
func.func @f(%s: tensor<?xindex>, %x: index) -> index {
  %r = shape.reduce(%s, %x) : tensor<?xindex> -> index {
  ^bb0(%i: index, %extent: index, %acc: index):
    shape.yield %x : index
  }
  return %r : index
}
