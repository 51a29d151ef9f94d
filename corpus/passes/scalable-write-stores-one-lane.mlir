// RUN: mlir-opt %s --test-scalar-vector-transfer-lowering
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: test-scalar-vector-transfer-lowering
// Pattern: RewriteScalarWrite
// Cause: A vector<[1]> is taken for a single element, so only its first lane is stored.
// Same-as: scalable-reduction-keeps-one-lane
func.func @store(%m: memref<2xi32>, %v: vector<[1]xi32>) {
  %zero = arith.constant 0 : index
  vector.transfer_write %v, %m[%zero] : vector<[1]xi32>, memref<2xi32>
  return
}
