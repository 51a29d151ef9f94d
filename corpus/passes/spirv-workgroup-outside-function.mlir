// RUN: mlir-opt %s --convert-memref-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-memref-to-spirv
// Pattern: AllocOpPattern
// Cause: The address of the global is taken outside of any function.
// Unusual: It needs a cycle of ops, a block that loops for ever, or ops outside of a function.
%m = memref.alloc() : memref<2xi32, #spirv.storage_class<Workgroup>>
