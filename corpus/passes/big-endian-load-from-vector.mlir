// RUN: mlir-opt %s --pass-pipeline='builtin.module(llvm.func(mem2reg))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: mem2reg
// Pattern: none
// Cause: On a big-endian target, the slot's type is asked for its bit width although it is a
//   vector.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  llvm.func @f() -> i16 {
    %one = llvm.mlir.constant(1 : i64) : i64
    %slot = llvm.alloca %one x vector<2xi32> : (i64) -> !llvm.ptr
    %r = llvm.load %slot : !llvm.ptr -> i16
    llvm.return %r : i16
  }
}
