// RUN: mlir-opt %s --convert-index-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-index-to-llvm
// Pattern: ConvertIndexCeilDivS
// Cause: The least index is negated, which overflows.
// Upstream: https://github.com/llvm/llvm-project/pull/215696
func.func @f(%a: index) -> index {
  %two = index.constant 2
  %r = index.ceildivs %a, %two
  return %r : index
}
