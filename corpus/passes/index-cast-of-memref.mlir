// RUN: mlir-opt %s --convert-arith-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-llvm
// Pattern: IndexCastOpLowering
// Cause: Memrefs are lawful operands, and their descriptors are extended as if they were integers.
// Unusual: No compiler is known to use that type there.
func.func @f(%a: memref<3xi8>) {
  %r = arith.index_castui %a : memref<3xi8> to memref<3xindex>
  return
}
