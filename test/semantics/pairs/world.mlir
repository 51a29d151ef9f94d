// RULE: Two arguments may overlap.
func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
// PROVED:
// WRONG: when argument #1 starts at argument #0
// - return %r
// + return %x

// RULE: Unless the input promises that they do not.
func.func @f(%a: memref<i32> {llvm.noalias}, %b: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
// PROVED:
// - return %r
// + return %x
// WRONG: now returns
// - return %r
// + return %y

// RULE: The output may not add such a promise.
func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  %r = memref.load %b[] : memref<i32>
  return %r : i32
}
// PROVED:
// WRONG: two pointers that must not alias
// - %a: memref<i32>
// + %a: memref<i32> {llvm.noalias}
// WRONG: two pointers that must not alias
// - memref.store %x, %a
// + %p, %q = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
// + memref.store %x, %p
// - load %b
// + load %q

// RULE: What is right under any overlap, but in another order, is only tested.
func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32> // first
  memref.store %x, %b[] : memref<i32>
  return
}
// TESTED: the ways in which memory may overlap were sampled
// - memref.store %x, %a[] : memref<i32> // first
// +
// - return
// + memref.store %x, %a[] : memref<i32>
// + return
// WRONG: element 0 of argument #1
// - %b[]
// + %a[]

// RULE: A callee gets a copy of what is passed byval.
llvm.func @callee(%p: !llvm.ptr {llvm.byval = i32}) attributes {sym_visibility = "private"} {
  %seven = llvm.mlir.constant(7 : i32) : i32
  llvm.store %seven, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// - llvm.return %r
// + llvm.return %x
// WRONG: @f(0) returned 0, and now returns 7
// - {llvm.byval = i32}
// +

// RULE: The attributes of arguments and results are promises.
llvm.func @f(%p: !llvm.ptr, %x: i8) -> i8 {
  llvm.store %x, %p : i8, !llvm.ptr
  %r = llvm.add %x, %x overflow<nuw> : i8
  llvm.return %r : i8
}
// PROVED:
// - %p: !llvm.ptr
// + %p: !llvm.ptr {llvm.writeonly}
// WRONG: writes through a pointer that is not for writing
// - %p: !llvm.ptr
// + %p: !llvm.ptr {llvm.readonly}
// WRONG: depends on poison
// - -> i8
// + -> (i8 {llvm.noundef})
// WRONG: poison
// - %x: i8
// + %x: i8 {llvm.range = #llvm.constant_range<i8, 0, 10>}
// TESTED: an attribute was trusted
// - %p: !llvm.ptr
// + %p: !llvm.ptr {llvm.nocapture}
// SKIPPED: llvm.func with llvm.nest
// - %p: !llvm.ptr
// + %p: !llvm.ptr {llvm.nest}

// RULE: The output makes the same calls, in the same order.
func.func private @out(i8) -> i8
func.func @f(%x: i8) -> i8 {
  %a = func.call @out(%x) : (i8) -> i8
  %b = func.call @out(%x) : (i8) -> i8
  vector.print %b : i8
  return %b : i8
}
// PROVED:
// WRONG: had @out(0) as its call #2, and now has vector.print
// - %a = func.call @out(%x) : (i8) -> i8
// +
// WRONG: when call #
// - return %b
// + return %a
// WRONG: had vector.print(
// - print %b
// + print %x

// RULE: A declaration need not return.
func.func private @check(i32)
func.func @f(%x: i32) -> i32 {
  func.call @check(%x) : (i32) -> ()
  %r = arith.divui %x, %x : i32
  return %r : i32
}
// PROVED:
// - arith.divui %x, %x
// + arith.constant 1
// WRONG: @f(0) called @check(0), and now has undefined behaviour
// - func.call @check
// + %early = arith.divui %x, %x : i32
// + func.call @check

// RULE: A declaration may read and write what it is given.
func.func private @fill(memref<i32>)
func.func @f(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  func.call @fill(%m) : (memref<i32>) -> ()
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// PROVED:
// - %m = memref.alloca
// + %spare = memref.alloca() : memref<i32>
// + %m = memref.alloca
// WRONG: after call #1
// - return %r
// + return %x
// WRONG: now has @fill([never written])
// - memref.store %x, %m[] : memref<i32>
// +

// RULE: It may keep a pointer, and follow the pointers in memory.
llvm.func @keep(!llvm.ptr)
llvm.func @later()
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %inner = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %outer = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
  llvm.call @keep(%outer) : (!llvm.ptr) -> ()
  llvm.store %x, %inner : i32, !llvm.ptr
  llvm.call @later() : () -> ()
  %r = llvm.load %inner : !llvm.ptr -> i32
  llvm.return %r : i32
}
// PROVED:
// WRONG: now returns
// - llvm.return %r
// + llvm.return %x
// WRONG: at its call #2
// - llvm.store %x, %inner : i32, !llvm.ptr
// +

// RULE: It reads the constants that it is given.
llvm.mlir.global internal constant @s("hello\00")
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @f() -> i32 {
  %p = llvm.mlir.addressof @s : !llvm.ptr
  %r = llvm.call @puts(%p) : (!llvm.ptr) -> i32
  llvm.return %r : i32
}
// PROVED:
// - @s
// + @renamed
// WRONG: had 111 in byte 4 of a constant at its call #1, and now has 33
// - hello
// + hell!

// RULE: It may have been told of an argument earlier.
func.func private @other()
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %m[] : memref<i32>
  func.call @other() : () -> ()
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// PROVED:
// WRONG: when a declaration can reach the memory of the arguments
// - return %r
// + return %x

// RULE: A declaration that leaves memory alone is a function of its arguments.
func.func private @pure(i32) -> i32 attributes {llvm.readnone}
func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %a = func.call @pure(%x) : (i32) -> i32
  %b = func.call @pure(%x) : (i32) -> i32
  return %a, %b : i32, i32
}
// TESTED: an attribute was trusted
// - %b = func.call @pure(%x) : (i32) -> i32
// +
// - %a, %b
// + %a, %a
// WRONG: now returns
// - %b = func.call @pure(%x)
// + %b = func.call @pure(%y)

// RULE: A public global may hold anything, and a declaration may change it.
memref.global @g : memref<i32> = dense<0>
func.func private @other()
func.func @f() -> (i32, i32) {
  %m = memref.get_global @g : memref<i32>
  %a = memref.load %m[] : memref<i32>
  func.call @other() : () -> ()
  %b = memref.load %m[] : memref<i32>
  return %a, %b : i32, i32
}
// PROVED:
// WRONG: when @g holds 1
// - %a = memref.load %m[] : memref<i32>
// + %a = arith.constant 0 : i32
// WRONG: now returns
// - return %a, %b
// + return %a, %a
// WRONG: @g held [0], and now holds [1]
// - dense<0>
// + dense<1>

// RULE: A private global that nothing writes keeps its value.
memref.global "private" @g : memref<i32> = dense<5>
memref.global "private" @unread : memref<i32> = dense<0>
func.func @f() -> i32 {
  %m = memref.get_global @g : memref<i32>
  %r = memref.load %m[] : memref<i32>
  %u = memref.get_global @unread : memref<i32>
  memref.store %r, %u[] : memref<i32>
  return %r : i32
}
// PROVED:
// - memref.load %m[] : memref<i32>
// + arith.constant 5 : i32
// - memref.store %r, %u[] : memref<i32>
// +
// WRONG: returned 5, and now returns 6
// - dense<5>
// + dense<6>

// RULE: One that the module writes is state from call to call.
llvm.mlir.global internal @count(0 : i32) : i32
llvm.func @f() -> i32 {
  %p = llvm.mlir.addressof @count : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  %old = llvm.load %p : !llvm.ptr -> i32
  %new = llvm.add %old, %one : i32
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.return %old : i32
}
// PROVED:
// - %old, %one
// + %one, %old
// TESTED: a private global was assumed to hold its initial value
// - @count
// + @renamed
// WRONG: left 1 in element 0 of @count
// - llvm.store %new, %p : i32, !llvm.ptr
// +
// WRONG: @count held [0], and now holds [1]
// - (0 : i32)
// + (1 : i32)

// RULE: Other modules read a public constant.
memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
// PROVED:
llvm.mlir.global external constant @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
// WRONG: @table held [1, 2, 3, 4], and now holds [1, 2, 3, 5]
// - 4]
// + 5]
// SKIPPED: is gone
// - @table
// + @other

// RULE: A signature is followed through its lowering.
func.func @f(%m: memref<?xi32>, %i: index) -> (i32, index) {
  %v = memref.load %m[%i] : memref<?xi32>
  return %v, %i : i32, index
}
// TESTED: dynamic sizes
llvm.func @f(%a: !llvm.ptr, %p: !llvm.ptr, %o: i64, %n: i64, %s: i64, %i: i64) -> !llvm.struct<(i32, i64)> {
  %at = llvm.getelementptr inbounds|nuw %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %v = llvm.load %at : !llvm.ptr -> i32
  %0 = llvm.mlir.poison : !llvm.struct<(i32, i64)>
  %1 = llvm.insertvalue %v, %0[0] : !llvm.struct<(i32, i64)>
  %2 = llvm.insertvalue %i, %1[1] : !llvm.struct<(i32, i64)>
  llvm.return %2 : !llvm.struct<(i32, i64)>
}
// WRONG: now returns
llvm.func @f(%a: !llvm.ptr, %p: !llvm.ptr, %o: i64, %n: i64, %s: i64, %i: i64) -> !llvm.struct<(i32, i64)> {
  %v = llvm.load %p : !llvm.ptr -> i32
  %0 = llvm.mlir.poison : !llvm.struct<(i32, i64)>
  %1 = llvm.insertvalue %v, %0[0] : !llvm.struct<(i32, i64)>
  %2 = llvm.insertvalue %i, %1[1] : !llvm.struct<(i32, i64)>
  llvm.return %2 : !llvm.struct<(i32, i64)>
}
// SKIPPED: a signature that cannot be followed
func.func @f() { return }

// RULE: A tensor or a call beside an integer does not excuse it.
func.func private @out(i32)
func.func @f(%t: tensor<4xf32>, %x: i32) -> (tensor<4xf32>, i32) {
  %k = arith.constant dense<0.1> : tensor<4xf32>
  %r = arith.addf %t, %k : tensor<4xf32>
  func.call @out(%x) : (i32) -> ()
  %y = arith.addi %x, %x : i32
  return %r, %y : tensor<4xf32>, i32
}
// PROVED:
// - %t, %k
// + %k, %t
// WRONG: now returns
// - arith.addi
// + arith.muli
// WRONG: now returns
// - arith.addf
// + arith.subf
// WRONG: divides by zero
// - %y = arith.addi %x, %x : i32
// + %q = arith.divui %x, %x : i32
// + %p = arith.muli %q, %x : i32
// + %y = arith.addi %p, %x : i32

// RULE: An attribute that no meaning knows is never part of a proof.
func.func @f(%x: f32) -> f32 {
  %r = "arith.addf"(%x, %x) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
  return %r : f32
}
// PROVED:
// - }> :
// + }> {my.note = "a, b"} :
// SKIPPED: arith.addf with roundingmode
// - }> :
// + , roundingmode = 1 : i32}> :
// TESTED: an attribute was trusted
// - }> :
// + }> {roundingmode = 1 : i32} :
// SKIPPED: complex.atan2
// - return %r
// + %z = complex.create %r, %r : complex<f32>
// + %angle = complex.atan2 %z, %z : complex<f32>
// + return %r
// WRONG: now returns
// - addf
// + mulf

// RULE: The caller may free what a declaration has returned, but not before it reads that.
func.func private @make() -> memref<i8>
func.func @f() -> i8 {
  %m = func.call @make() : () -> memref<i8>
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}
// TESTED: belong to its caller
// - return
// + memref.dealloc %m : memref<i8>
// + return
// WRONG: uses freed memory
// - %x =
// + memref.dealloc %m : memref<i8>
// + %x =
