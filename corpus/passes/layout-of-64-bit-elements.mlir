// RUN: mlir-opt %s --xegpu-propagate-layout
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: xegpu-propagate-layout
// Pattern: none
// Cause: The pass only warns that it knows no block size for 64-bit elements, and then uses the
//   missing size.
func.func @f(%d: !xegpu.tensor_desc<16xi64>, %v: vector<16xi64>) {
  xegpu.store_nd %v, %d : vector<16xi64>, !xegpu.tensor_desc<16xi64>
  return
}
