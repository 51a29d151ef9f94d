// RUN: mlir-opt %s --lower-vector-multi-reduction=lowering-strategy=inner-reduction
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: lower-vector-multi-reduction
// Pattern: TwoDimMultiReductionToReduction
// Cause: The rows are reduced one by one up to the least size of a scalable dimension, so the
//   others are left out.
// Upstream: https://github.com/llvm/llvm-project/pull/224174
func.func @row_sums(%v: vector<[2]x2xi32>, %acc: vector<[2]xi32>) -> vector<[2]xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<[2]x2xi32> to vector<[2]xi32>
  return %r : vector<[2]xi32>
}
