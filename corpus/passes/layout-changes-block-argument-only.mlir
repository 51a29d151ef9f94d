// RUN: mlir-opt %s --xegpu-propagate-layout
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: xegpu-propagate-layout
// Pattern: none
// Cause: A block argument gets a type with a layout, and the value that a branch passes for it does
//   not.
func.func @f(%d: !xegpu.tensor_desc<8x16xf32>, %v: vector<8x16xf32>) {
  cf.br ^next(%d : !xegpu.tensor_desc<8x16xf32>)
^next(%passed: !xegpu.tensor_desc<8x16xf32>):
  xegpu.store_nd %v, %passed : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
  return
}
