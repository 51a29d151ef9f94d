// RUN: mlir-opt %s --pass-pipeline='builtin.module(llvm.func(sroa))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: sroa
// Pattern: none
// Newer: shows
// Cause: The size of a scalable vector is used as a fixed number of bytes, which aborts.
// Unusual: No compiler is known to use that type there.
llvm.func @f() -> vector<[2]xi32> {
  %one = llvm.mlir.constant(1 : i64) : i64
  %pair = llvm.alloca %one x !llvm.struct<(i64, i64)> : (i64) -> !llvm.ptr
  %field = llvm.getelementptr %pair[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i64, i64)>
  %v = llvm.load %field : !llvm.ptr -> vector<[2]xi32>
  llvm.return %v : vector<[2]xi32>
}
