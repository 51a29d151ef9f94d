// RUN: mlir-opt %s --convert-memref-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-memref-to-spirv
// Pattern: AllocOpPattern
// Cause: The address of the global is taken outside of any function.
%m = memref.alloc() : memref<2xi32, #spirv.storage_class<Workgroup>>
