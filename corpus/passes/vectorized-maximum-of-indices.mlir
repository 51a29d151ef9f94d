// RUN: mlir-opt %s --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions=true'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: affine-super-vectorize
// Pattern: none
// Cause: The neutral element of the reduction is built from the bit width of an index, which has
//   none.
// Same-as: bitcast-of-constant-indices
func.func @f(%x: index) -> index {
  %r = affine.for %i = 0 to 8 iter_args(%best = %x) -> index {
    %next = arith.maxsi %best, %x : index
    affine.yield %next : index
  }
  return %r : index
}
