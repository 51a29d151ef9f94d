// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: fold of index.ceildivs
// Cause: The folder negates the least index, which overflows.
// Same-as: ceildiv-of-least-index
func.func @f() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %r = index.ceildivs %least, %two
  return %r : index
}
