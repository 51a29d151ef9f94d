// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: fold of shape.assuming_all
// Cause: The folder drops constant operands, and then reports failure.
// Uncounted: The plain tool does not show it.
func.func @f(%a: !shape.witness, %b: !shape.witness) -> !shape.witness {
  %true = shape.const_witness true
  %all = shape.assuming_all %a, %b, %true
  return %all : !shape.witness
}
