// RULE: The caller's buffer is not the function's to free.
func.func @f(%m: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  %v = memref.subview %t[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.dealloc %t : memref<4xi32>
  return
}
// PROVED:
// - memref.dealloc %t : memref<4xi32>
// + %base, %offset, %size, %stride = memref.extract_strided_metadata %v : memref<2xi32, strided<[1], offset: 1>> -> memref<i32>, index, index, index
// + memref.dealloc %base : memref<i32>
// WRONG: left argument #0 allocated, and now frees it
// - dealloc %t
// + dealloc %m
// WRONG: frees a view
// - dealloc %t : memref<4xi32>
// + dealloc %v : memref<2xi32, strided<[1], offset: 1>>
// WRONG: frees memory that was freed before
// - return
// + memref.dealloc %t : memref<4xi32>
// + return
// WRONG: frees what is no allocation on the heap
// - memref.alloc(
// + memref.alloca(

// RULE: Who owns a returned buffer is part of the result.
func.func @f(%m: memref<4xi32>) -> (memref<4xi32>, memref<4xi32>) {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() {alignment = 16} : memref<4xi32>
  memref.copy %m, %a : memref<4xi32> to memref<4xi32>
  memref.copy %m, %b : memref<4xi32> to memref<4xi32>
  return %a, %b : memref<4xi32>, memref<4xi32>
}
// PROVED:
// - copy %m, %b
// + copy %a, %b
// WRONG: returned a buffer of its own, and now returns argument #0
// - return %a,
// + return %m,
// WRONG: now returns a buffer on its stack
// - %a = memref.alloc(
// + %a = memref.alloca(
// WRONG: now returns a buffer that it has freed
// - return
// + memref.dealloc %a : memref<4xi32>
// + return
// WRONG: a buffer that is aligned to 16 bytes, and now returns one that is aligned to 4
// - {alignment = 16}
// +
// WRONG: hands out twice
// - return %a, %b
// + return %a, %a

// RULE: A returned view of an argument shows the same elements, or a copy of them.
func.func @f(%m: memref<4xi32>) -> memref<2xi32, strided<[1], offset: ?>> {
  %one = arith.constant 1 : index
  %r = memref.subview %m[%one] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return %r : memref<2xi32, strided<[1], offset: ?>>
}
// PROVED:
// - memref.subview %m[%one] [2] [1]
// + memref.reinterpret_cast %m to offset: [%one], sizes: [2], strides: [1]
// TESTED: a fresh copy stood for a returned buffer
// - return %r
// + %t = memref.alloc() : memref<2xi32>
// + memref.copy %r, %t : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32>
// + %c = memref.cast %t : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
// + return %c
// WRONG: one of other elements
// - constant 1
// + constant 2
// WRONG: 'memref.subview' is out of bounds
// - constant 1
// + constant 3

// RULE: All of a large result is compared.
func.func @f(%x: i32) -> memref<1000x1000xi32> {
  %last = arith.constant 999 : index
  %m = memref.alloc() : memref<1000x1000xi32>
  memref.store %x, %m[%last, %last] : memref<1000x1000xi32>
  return %m : memref<1000x1000xi32>
}
// PROVED:
// WRONG: #999999 =
// - 999 :
// + 998 :

// RULE: Offsets may need more than 32 bits.
func.func @f(%m: memref<?xi8>, %i: index) -> i8 {
  %r = memref.load %m[%i] : memref<?xi8>
  return %r : i8
}
// TESTED: dynamic sizes
// - %r = memref.load
// + memref.prefetch %m[%i], read, locality<3>, data : memref<?xi8>
// + affine.prefetch %m[0], read, locality<3>, data : memref<?xi8>
// + %r = memref.load
// WRONG: now
// - %r = memref.load %m[%i]
// + %low = arith.index_cast %i : index to i32
// + %j = arith.index_castui %low : i32 to index
// + %r = memref.load %m[%j]

// RULE: Dynamic strides need not be dense, and a dynamic size may be 0.
func.func @f(%m: memref<2x?xi32, strided<[?, 1]>>) -> (index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<2x?xi32, strided<[?, 1]>> -> memref<i32>, index, index, index, index, index
  %one = arith.constant 1 : index
  return %strides#0, %sizes#1 : index, index
}
// TESTED: dynamic sizes
// - return %strides#0, %sizes#1
// + %n = memref.dim %m, %one : memref<2x?xi32, strided<[?, 1]>>
// + return %strides#0, %n
// WRONG: now returns
// - return %strides#0
// + return %sizes#1
// WRONG: now returns
// - return %strides#0, %sizes#1
// + %n = arith.maxsi %sizes#1, %one : index
// + return %strides#0, %n

// RULE: Views keep their elements in row-major order.
func.func @f(%m: memref<2x3xi32>) -> (i32, i32, i32, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %shape = memref.alloca() : memref<2xindex>
  memref.store %three, %shape[%zero] : memref<2xindex>
  memref.store %two, %shape[%one] : memref<2xindex>
  %other = memref.reshape %m(%shape) : (memref<2x3xi32>, memref<2xindex>) -> memref<?x?xi32>
  %far = memref.memory_space_cast %other : memref<?x?xi32> to memref<?x?xi32, 1>
  %a = memref.load %tall[%one, %zero] : memref<3x2xi32>
  %b = memref.load %turned[%two, %zero] : memref<3x2xi32, strided<[1, 3]>>
  %c = memref.load %far[%one, %zero] : memref<?x?xi32, 1>
  %rank = memref.rank %m : memref<2x3xi32>
  return %a, %b, %c, %rank : i32, i32, i32, index
}
// PROVED:
// - return %a, %b, %c, %rank
// + %v = memref.load %m[%zero, %two] : memref<2x3xi32>
// + return %v, %v, %v, %two
// WRONG: now returns
// - store %three, %shape[%zero]
// + store %three, %shape[%one]
// - store %two, %shape[%one]
// + store %two, %shape[%zero]

// RULE: realloc keeps the old elements, and frees the old buffer.
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : index
  %old = memref.alloc() : memref<2xi32>
  memref.store %x, %old[%one] : memref<2xi32>
  %new = memref.realloc %old : memref<2xi32> to memref<4xi32>
  %r = memref.load %new[%one] : memref<4xi32>
  return %r : i32
}
// PROVED:
// - return %r
// + return %x
// WRONG: uses freed memory
// - load %new[%one] : memref<4xi32>
// + load %old[%one] : memref<2xi32>

// RULE: A stack buffer ends with its scope.
func.func @f(%x: i32) -> i32 {
  %outer = memref.alloca() : memref<i32>
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %outer : memref<i32>
  }
  memref.store %x, %m[] : memref<i32>
  return %x : i32
}
// PROVED:
// - %x, %m[]
// + %x, %outer[]
// WRONG: uses freed memory
// - return %outer
// + return %inner

// RULE: An access may claim only an alignment that is promised.
func.func @f(%m: memref<8xi32>) -> vector<4xi32> {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %a = memref.assume_alignment %m, 32 : memref<8xi32>
  %first = memref.load %a[%zero] : memref<8xi32>
  %v = vector.load %a[%four] : memref<8xi32>, vector<4xi32>
  return %v : vector<4xi32>
}
// PROVED:
// - %a[%four]
// + %a[%four] {alignment = 16}
// WRONG: is not aligned as it says
// - %a[%four]
// + %a[%four] {alignment = 32}
// WRONG: is not aligned as it says
// - %a[%zero]
// + %a[%zero] {alignment = 64}
// WRONG: depends on poison
// - %m, 32
// + %m, 64

// RULE: An allocation has the alignment that it asks for, and no more.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 {alignment = 16} : (i64) -> !llvm.ptr
  llvm.store %x, %p {alignment = 16} : i32, !llvm.ptr
  llvm.return %x : i32
}
// PROVED:
// - %p {alignment = 16}
// + %p
// WRONG: is not aligned as it says
// - i32 {alignment = 16}
// + i32

// RULE: An access without an alignment has that of its type.
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %r = llvm.load %p {alignment = 1} : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// - alignment = 1
// + alignment = 1, nontemporal
// WRONG: is not aligned as it says
// - {alignment = 1}
// +

// RULE: Only what the input reads is known to be there.
llvm.func @f(%p: !llvm.ptr, %c: i1) -> i8 {
  %zero = llvm.mlir.zero : i8
  llvm.cond_br %c, ^read, ^exit(%zero : i8)
^read:
  %v = llvm.load %p : !llvm.ptr -> i8
  llvm.br ^exit(%v : i8)
^exit(%r: i8):
  llvm.return %r : i8
}
// PROVED:
// WRONG: now has undefined behaviour
// - llvm.cond_br
// + %early = llvm.load %p : !llvm.ptr -> i8
// + llvm.cond_br

// RULE: dereferenceable and align say what else is there.
llvm.func @f(%p: !llvm.ptr {llvm.dereferenceable = 8 : i64, llvm.align = 4 : i64, llvm.noundef}) {
  llvm.return
}
// PROVED:
// - llvm.return
// + %v = llvm.load %p : !llvm.ptr -> i32
// + llvm.return
// WRONG: is not dereferenceable
// - = 8
// + = 16

// RULE: inbounds gives poison once a pointer leaves its object.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  %q = llvm.getelementptr %p[100] : (!llvm.ptr) -> !llvm.ptr, i32
  %b = llvm.getelementptr %q[-100] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %b : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// - %p[100]
// + inbounds %p[1]
// - %q[-100]
// + inbounds %q[-1]
// WRONG: depends on poison
// - %p[100]
// + inbounds %p[100]
// WRONG: depends on poison
// - %q[-100]
// + nuw %q[-100]

// RULE: A pointer from outside need not have room behind it.
llvm.func @f(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i16
  llvm.return %q : !llvm.ptr
}
// PROVED:
// - i16
// + !llvm.array<2 x i8>
// WRONG: now returns poison
// - %p[%i]
// + inbounds %p[%i]
// WRONG: now returns <byte
// - i16
// + i32

// RULE: An address may be far from null.
llvm.func @f(%i: i64) -> i64 {
  %z = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %z[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %r = llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.return %r : i64
}
// PROVED:
// - llvm.return %r
// + llvm.return %i
// WRONG: now returns
// - llvm.return %r
// + %low = llvm.trunc %i : i64 to i32
// + %wide = llvm.sext %low : i32 to i64
// + llvm.return %wide

// RULE: A pointer from outside may be null, or the same as another.
llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr) -> !llvm.struct<(i1, i1)> {
  %null = llvm.mlir.zero : !llvm.ptr
  %no = llvm.mlir.constant(false) : i1
  %a = llvm.icmp "eq" %p, %null : !llvm.ptr
  %b = llvm.icmp "eq" %p, %q : !llvm.ptr
  %c = llvm.select %a, %no, %b : i1, i1
  %0 = llvm.mlir.poison : !llvm.struct<(i1, i1)>
  %1 = llvm.insertvalue %a, %0[0] : !llvm.struct<(i1, i1)>
  %2 = llvm.insertvalue %c, %1[1] : !llvm.struct<(i1, i1)>
  llvm.return %2 : !llvm.struct<(i1, i1)>
}
// TESTED: addresses were sampled
// - %p, %q :
// + %q, %p :
// WRONG: @f(null,
// - %a, %0[0]
// + %no, %0[0]
// WRONG: when argument #1 starts at argument #0
// - %c, %1[1]
// + %no, %1[1]

// RULE: An integer that was a pointer leads back to its object.
func.func @f(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  %n = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  %i = arith.index_cast %n : index to i64
  %p = llvm.inttoptr %i : i64 to !llvm.ptr<1>
  %q = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  llvm.store %x, %q : i32, !llvm.ptr
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// TESTED: addresses were sampled
// - return %r
// + return %x
// WRONG: never written
// - llvm.store %x, %q : i32, !llvm.ptr
// +

// RULE: The ranges of a memcpy must not overlap.
llvm.func @f(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %n = llvm.mlir.constant(7 : i64) : i64
  %p = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.store %x, %p : i64, !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memmove"(%q, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i64
  llvm.return %r : i64
}
// PROVED:
// WRONG: copies between ranges that overlap
// - memmove
// + memcpy

// RULE: A store of an i24 writes three bytes.
llvm.func @f(%x: i8, %y: i24) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%p, %x, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.store %y, %p : i24, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// - %r = llvm.load %p : !llvm.ptr -> i32
// + %low = llvm.zext %y : i24 to i32
// + %byte = llvm.zext %x : i8 to i32
// + %by = llvm.mlir.constant(24 : i32) : i32
// + %high = llvm.shl %byte, %by : i32
// + %r = llvm.or disjoint %low, %high : i32
// WRONG: now returns
// - llvm.load %p : !llvm.ptr -> i32
// + llvm.zext %y : i24 to i32

// RULE: The data layout gives the order of bytes.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
func.func @f(%x: i16) -> i8 {
  %zero = arith.constant 0 : index
  %bytes = memref.alloca() : memref<2xi8>
  %whole = memref.view %bytes[%zero][] : memref<2xi8> to memref<i16>
  memref.store %x, %whole[] : memref<i16>
  %r = memref.load %bytes[%zero] : memref<2xi8>
  return %r : i8
}
}
// PROVED:
// - %r = memref.load %bytes[%zero] : memref<2xi8>
// + %v = llvm.bitcast %x : i16 to vector<2xi8>
// + %r = vector.extract %v[0] : i8 from vector<2xi8>
// WRONG: now returns
// - memref.load %bytes[%zero] : memref<2xi8>
// + arith.trunci %x : i16 to i8
// SKIPPED: the data layout has changed
// - "big"
// + "little"

// RULE: It also gives alignments and the width of a pointer, even in LLVM's words.
module attributes {llvm.data_layout = "e-p:32:32-i64:64"} {
llvm.func @f() -> i64 {
  %z = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %z[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i64, ptr, i8)>
  %r = llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.return %r : i64
}
}
// PROVED:
// - llvm.ptrtoint %p : !llvm.ptr to i64
// + llvm.mlir.constant(20 : i64) : i64
// WRONG: returned 20, and now returns 24
// - llvm.ptrtoint %p : !llvm.ptr to i64
// + llvm.mlir.constant(24 : i64) : i64

// RULE: A stack object lives until stackrestore, and between its lifetime markers.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %saved = llvm.intr.stacksave : !llvm.ptr
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.intr.stackrestore %saved : !llvm.ptr
  llvm.return %r : i32
}
// PROVED:
// - llvm.return %r
// + "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
// + llvm.return %x
// WRONG: uses freed memory
// - %r = llvm.load
// + llvm.intr.stackrestore %saved : !llvm.ptr
// + %r = llvm.load
// WRONG: now returns poison
// - %r = llvm.load
// + llvm.intr.lifetime.end %p : !llvm.ptr
// + %r = llvm.load

// RULE: Each volatile access happens, once and in its place.
llvm.func @f(%p: !llvm.ptr, %x: i32) -> i32 {
  llvm.store volatile %x, %p : i32, !llvm.ptr
  %a = llvm.load volatile %p : !llvm.ptr -> i32
  %b = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return %b : i32
}
// PROVED:
// WRONG: a volatile store
// - store volatile
// + store
// WRONG: a volatile load
// - %a = llvm.load volatile %p : !llvm.ptr -> i32
// +
// WRONG: now returns
// - return %b
// + return %a

// RULE: Other threads may tell an atomic update from a plain one.
llvm.func @f(%p: !llvm.ptr, %x: i32) -> i32 {
  %r = llvm.atomicrmw add %p, %x seq_cst : !llvm.ptr, i32
  llvm.return %r : i32
}
// TESTED: no other thread was assumed to run
// - seq_cst
// + monotonic
// WRONG: in byte 0 of argument #0
// - add
// + sub

// RULE: Memory behind a returned pointer is part of the result.
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @f(%x: i32) -> !llvm.ptr {
  %n = llvm.mlir.constant(8 : i64) : i64
  %inner = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %outer = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %x, %inner : i32, !llvm.ptr
  llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
  llvm.return %outer : !llvm.ptr
}
// PROVED:
// - %inner =
// + %spare = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
// + llvm.call @free(%spare) : (!llvm.ptr) -> ()
// + %inner =
// WRONG: in byte 0 of a buffer of its own
// - llvm.store %x, %inner : i32, !llvm.ptr
// +
// WRONG: a buffer that it has freed
// - llvm.return %outer
// + llvm.call @free(%inner) : (!llvm.ptr) -> ()
// + llvm.return %outer

// RULE: A caller may pass memory that cannot be written.
func.func @f(%m: memref<i32>) -> i32 {
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// TESTED: was assumed to be writable
// - return
// + memref.store %r, %m[] : memref<i32>
// + return
// WRONG: left 1 in element 0 of argument #0, and now leaves 0
// - return
// + %zero = arith.constant 0 : i32
// + memref.store %zero, %m[] : memref<i32>
// + return
