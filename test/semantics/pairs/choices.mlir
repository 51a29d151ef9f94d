// RULE: undef is some value, and not poison.
llvm.func @f(%x: i32) -> i32 {
  %u = llvm.mlir.undef : i32
  %z = llvm.mlir.zero : i32
  %a = llvm.and %u, %z : i32
  %r = llvm.add %a, %x : i32
  llvm.return %r : i32
}
// PROVED:
// - llvm.return %r
// + llvm.return %x
// WRONG: now returns
// - llvm.add
// + llvm.sub
// WRONG: now returns poison
// - llvm.mlir.undef
// + llvm.mlir.poison

// RULE: undef may become any value, but no value may become undef.
llvm.func @f(%x: i32) -> !llvm.struct<(i32, i32)> {
  %u = llvm.mlir.undef : !llvm.struct<(i32, i32)>
  %r = llvm.insertvalue %x, %u[0] : !llvm.struct<(i32, i32)>
  llvm.return %r : !llvm.struct<(i32, i32)>
}
// PROVED:
// - llvm.mlir.undef
// + llvm.mlir.zero
// WRONG: now returns [undef
// - %u[0]
// + %u[1]

// RULE: Each use of undef may see another value.
llvm.func @f() -> i8 {
  %u = llvm.mlir.undef : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %r = llvm.shl %u, %one : i8
  llvm.return %r : i8
}
// TESTED: undef or unwritten memory was sampled
// - llvm.shl %u, %one
// + llvm.add %u, %u
// PROVED:
// - llvm.shl %u, %one : i8
// + llvm.mlir.constant(6 : i8) : i8
// WRONG: now returns 1
// - llvm.return %r
// + llvm.return %one

// RULE: freeze gives one value, and never poison.
llvm.func @f(%x: i32) -> i32 {
  %s = llvm.add %x, %x overflow<nsw> : i32
  %r = llvm.freeze %s : i32
  llvm.return %r : i32
}
// PROVED:
// WRONG: now returns poison
// - llvm.return %r
// + llvm.return %s

// RULE: A load needs its store, whatever unwritten memory happens to hold.
func.func @f() -> i1 {
  %p = memref.alloca() : memref<i1>
  %no = arith.constant false
  memref.store %no, %p[] : memref<i1>
  %r = memref.load %p[] : memref<i1>
  return %r : i1
}
// PROVED:
// - return %r
// + return %no
// WRONG: returned 0, and now returns never written
// - memref.store %no, %p[] : memref<i1>
// +

// RULE: Nothing says whether an unwritten memref holds poison.
func.func @f(%x: i32) -> (i32, i32) {
  %p = memref.alloca() : memref<i32>
  %r = memref.load %p[] : memref<i32>
  return %r, %x : i32, i32
}
// PROVED:
// - return %r, %x
// + return %x, %x
// TESTED: the documentation leaves some calls unspecified
// - memref.load %p[] : memref<i32>
// + ub.poison : i32
// WRONG: now returns
// - return %r, %x
// + return %r, %r

// RULE: The bytes that were written count, though their neighbours were not.
llvm.func @f(%x: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %p : i8, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// - llvm.load %p : !llvm.ptr -> i32
// + llvm.sext %x : i8 to i32
// WRONG: now returns
// - llvm.load %p : !llvm.ptr -> i32
// + llvm.mlir.zero : i32

// RULE: A weak exchange may fail, and a strong one may not.
llvm.func @f(%x: i32) -> i1 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  %e = llvm.cmpxchg %p, %x, %x acq_rel monotonic : !llvm.ptr, i32
  %r = llvm.extractvalue %e[1] : !llvm.struct<(i32, i1)>
  llvm.return %r : i1
}
// PROVED:
// - llvm.extractvalue %e[1] : !llvm.struct<(i32, i1)>
// + llvm.mlir.constant(true) : i1
// WRONG: returned 1, and now returns 0
// - llvm.cmpxchg
// + llvm.cmpxchg weak

// RULE: vscale is any number.
func.func @f(%x: i32) -> (i32, index) {
  %v = vector.broadcast %x : i32 to vector<[4]xi32>
  %r = vector.reduction <add>, %v : vector<[4]xi32> into i32
  %n = vector.vscale
  return %r, %n : i32, index
}
// TESTED: vscale was sampled
// - %n = vector.vscale
// + %s = "llvm.intr.vscale"() : () -> i64
// + %n = builtin.unrealized_conversion_cast %s : i64 to index
// WRONG: when vscale is
// - [4]
// + 8
// WRONG: when vscale is
// - vector.vscale
// + arith.constant 2 : index
