// RUN: mlir-opt %s --convert-arith-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=hang
//
// In a graph region a cast may use its own result. Stock follows the chain of
// casts behind one of its own, and never comes to its end.
// CHECK: llvm.add
module {
  %ring = builtin.unrealized_conversion_cast %ring : index to index
  %sum = arith.addi %ring, %ring : index
}
