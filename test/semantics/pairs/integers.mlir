// RULE: An overflow flag may go, and may not come.
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
  %a = arith.addi %x, %y overflow<nsw> : i32
  %b = arith.subi %x, %y : i32
  %c = llvm.shl %x, %y : i32
  return %a, %b, %c : i32, i32, i32
}
// PROVED:
// - arith.addi %x, %y overflow<nsw>
// + llvm.add %y, %x
// WRONG: poison
// - arith.subi %x, %y
// + llvm.sub %x, %y overflow<nuw>
// WRONG: poison
// - llvm.shl %x, %y
// + arith.shli %x, %y overflow<nsw>

// RULE: disjoint, exact and nneg give poison where they do not hold.
func.func @f(%x: i8, %y: i8) -> (i8, i8, i16, i4, i8) {
  %a = llvm.or %x, %y : i8
  %b = llvm.lshr %x, %y : i8
  %c = llvm.zext %x : i8 to i16
  %d = llvm.trunc %x : i8 to i4
  %e = llvm.udiv %x, %y : i8
  return %a, %b, %c, %d, %e : i8, i8, i16, i4, i8
}
// PROVED:
// - llvm.or
// + arith.ori
// - llvm.lshr
// + arith.shrui
// - llvm.zext
// + arith.extui
// - llvm.trunc
// + arith.trunci
// - llvm.udiv
// + arith.divui
// WRONG: poison
// - llvm.or
// + llvm.or disjoint
// WRONG: poison
// - llvm.lshr
// + llvm.lshr exact
// WRONG: poison
// - llvm.zext
// + llvm.zext nneg
// WRONG: poison
// - llvm.trunc %x
// + llvm.trunc %x overflow<nsw>
// WRONG: poison
// - llvm.udiv
// + llvm.udiv exact

// RULE: A division may go, and may not come.
func.func @f(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %dead = llvm.sdiv %one, %one : i8
  return %one : i8
}
// PROVED:
// - llvm.sdiv
// + arith.divsi
// WRONG: @f(0) returned 1, and now has undefined behaviour: 'llvm.sdiv' divides by zero
// - %one, %one
// + %one, %x

// RULE: Signs matter in remainders, rounded quotients and shifts.
func.func @f(%x: i6, %y: i6) -> (i6, i6, i6, i6, i6, i6) {
  %a = arith.remui %x, %y : i6
  %b = arith.floordivsi %x, %y : i6
  %c = arith.ceildivsi %x, %y : i6
  %d = arith.ceildivui %x, %y : i6
  %e = arith.shrsi %x, %y : i6
  %g = arith.remsi %x, %y : i6
  return %a, %b, %c, %d, %e, %g : i6, i6, i6, i6, i6, i6
}
// PROVED:
// - arith.remui
// + llvm.urem
// - arith.shrsi
// + llvm.ashr
// - arith.remsi
// + llvm.srem
// WRONG: now returns
// - arith.floordivsi
// + arith.divsi
// WRONG: now returns
// - arith.ceildivsi
// + arith.ceildivui

// RULE: The solver finds the one call that tests cannot.
func.func @f(%x: i64) -> i1 {
  %six = arith.constant 6 : i64
  %k = arith.constant 74070 : i64
  %p = arith.muli %x, %six : i64
  %r = arith.cmpi eq, %p, %k : i64
  return %r : i1
}
// PROVED:
// - arith.muli
// + llvm.mul
// - arith.cmpi eq,
// + llvm.icmp "eq"
// WRONG: @f(-9223372036854763463) returned 1, and now returns 0
// - 74070
// + 12345
// - %p, %k
// + %x, %k

// RULE: The index dialect computes as arith does.
func.func @f(%x: index, %y: index) -> (index, i1, i32) {
  %a = index.add %x, %y
  %b = index.sub %a, %x
  %c = index.and %b, %x
  %d = index.or %c, %y
  %e = index.xor %d, %x
  %w = index.sizeof
  %two = index.constant 2
  %g = index.shl %e, %two
  %h = index.shru %g, %two
  %i = index.shrs %h, %two
  %j = index.mins %i, %x
  %k = index.maxs %j, %y
  %l = index.minu %k, %x
  %m = index.maxu %l, %w
  %n = index.mul %m, %two
  %t = index.cmp ult(%n, %y)
  %yes = index.bool.constant true
  %u = arith.andi %t, %yes : i1
  %s = index.casts %n : index to i32
  return %n, %u, %s : index, i1, i32
}
// PROVED:
// - index.sizeof
// + arith.constant 64 : index
// - index.mins %i, %x
// + arith.minsi %i, %x : index
// - index.maxu %l, %w
// + arith.maxui %l, %w : index
// - index.casts
// + index.castu
// WRONG: now returns
// - index.minu %k, %x
// + arith.maxsi %k, %x : index

// RULE: The divisions of the index dialect round as their names say.
func.func @f() -> (index, index, index, index, index, index, index) {
  %x = index.constant -7
  %y = index.constant 2
  %a = index.divs %x, %y
  %b = index.ceildivs %x, %y
  %c = index.floordivs %x, %y
  %d = index.rems %x, %y
  %e = index.divu %x, %y
  %g = index.ceildivu %x, %y
  %h = index.remu %x, %y
  return %a, %b, %c, %d, %e, %g, %h : index, index, index, index, index, index, index
}
// PROVED:
// - index.divs %x, %y
// + index.constant -3
// - index.floordivs %x, %y
// + index.constant -4
// WRONG: returned (-3, -3, -4, -1, 9223372036854775804, 9223372036854775805, 1)
// - index.rems
// + index.remu

// RULE: The intrinsics of LLVM compute what the ops of math and arith do.
func.func @f(%x: i4, %y: i4) -> (i4, i4, i4, i4, i4, i4, i4, i4) {
  %a = math.absi %x : i4
  %b = math.ctlz %x : i4
  %c = math.cttz %x : i4
  %d = math.ctpop %x : i4
  %e = arith.minsi %x, %y : i4
  %g = arith.maxsi %x, %y : i4
  %h = arith.minui %x, %y : i4
  %i = arith.maxui %x, %y : i4
  return %a, %b, %c, %d, %e, %g, %h, %i : i4, i4, i4, i4, i4, i4, i4, i4
}
// PROVED:
func.func @f(%x: i4, %y: i4) -> (i4, i4, i4, i4, i4, i4, i4, i4) {
  %a = "llvm.intr.abs"(%x) <{is_int_min_poison = false}> : (i4) -> i4
  %b = "llvm.intr.ctlz"(%x) <{is_zero_poison = false}> : (i4) -> i4
  %c = "llvm.intr.cttz"(%x) <{is_zero_poison = false}> : (i4) -> i4
  %d = llvm.intr.ctpop(%x) : (i4) -> i4
  %e = llvm.intr.smin(%x, %y) : (i4, i4) -> i4
  %g = llvm.intr.smax(%x, %y) : (i4, i4) -> i4
  %h = llvm.intr.umin(%x, %y) : (i4, i4) -> i4
  %i = llvm.intr.umax(%x, %y) : (i4, i4) -> i4
  return %a, %b, %c, %d, %e, %g, %h, %i : i4, i4, i4, i4, i4, i4, i4, i4
}
// WRONG: @f(0, 0) returned (0, 4, 4, 0, 0, 0, 0, 0), and now returns (0, poison
// - math.ctlz %x : i4
// + "llvm.intr.ctlz"(%x) <{is_zero_poison = true}> : (i4) -> i4

// RULE: Each op with two results gives the low part first.
func.func @f() -> (i4, i1, i4, i4, i4, !llvm.array<6 x struct<(i4, i1)>>) {
  %x = arith.constant -3 : i4
  %y = arith.constant 6 : i4
  %s, %carry = arith.addui_extended %x, %y : i4, i1
  %l, %signed = arith.mulsi_extended %x, %y : i4
  %m, %unsigned = arith.mului_extended %x, %y : i4
  %p = math.ipowi %x, %y : i4
  %0 = "llvm.intr.sadd.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %1 = "llvm.intr.uadd.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %2 = "llvm.intr.ssub.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %3 = "llvm.intr.usub.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %4 = "llvm.intr.smul.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %5 = "llvm.intr.umul.with.overflow"(%x, %y) : (i4, i4) -> !llvm.struct<(i4, i1)>
  %a = llvm.mlir.poison : !llvm.array<6 x struct<(i4, i1)>>
  %b = llvm.insertvalue %0, %a[0] : !llvm.array<6 x struct<(i4, i1)>>
  %c = llvm.insertvalue %1, %b[1] : !llvm.array<6 x struct<(i4, i1)>>
  %d = llvm.insertvalue %2, %c[2] : !llvm.array<6 x struct<(i4, i1)>>
  %e = llvm.insertvalue %3, %d[3] : !llvm.array<6 x struct<(i4, i1)>>
  %g = llvm.insertvalue %4, %e[4] : !llvm.array<6 x struct<(i4, i1)>>
  %h = llvm.insertvalue %5, %g[5] : !llvm.array<6 x struct<(i4, i1)>>
  return %s, %carry, %signed, %unsigned, %p, %h : i4, i1, i4, i4, i4, !llvm.array<6 x struct<(i4, i1)>>
}
// PROVED:
// - return %s, %carry,
// + %same = llvm.extractvalue %h[1, 1] : !llvm.array<6 x struct<(i4, i1)>>
// + return %s, %same,
// WRONG: returned (3, 1, -2, 4, -7, [3, 0, 3, 1, 7, 1, 7, 0, -2, 1, -2, 1])
// - %signed, %unsigned
// + %unsigned, %signed

// RULE: A cast to a narrower type and back loses the high bits.
func.func @f(%x: index) -> index {
  %a = arith.index_cast %x : index to i16
  %b = arith.extsi %a : i16 to i32
  %c = llvm.xor %b, %b : i32
  %d = llvm.or %b, %c : i32
  %r = arith.index_cast %d : i32 to index
  return %r : index
}
// PROVED:
// - arith.extsi
// + llvm.sext
// - llvm.xor
// + arith.xori
// WRONG: now returns
// - arith.index_cast %d
// + arith.index_castui %d

// RULE: A select passes on only the poison of the arm that it takes.
func.func @f(%c: i1, %x: i1) -> i1 {
  %p = ub.poison : i1
  %no = arith.constant false
  %y = arith.select %x, %p, %no : i1
  %r = arith.select %c, %y, %no : i1
  return %r : i1
}
// PROVED:
// - arith.select %c, %y, %no : i1
// + llvm.select %c, %y, %no : i1, i1
// WRONG: @f(0, 1) returned 0, and now returns poison
// - arith.select %c, %y, %no
// + llvm.and %c, %y

// RULE: What the documentation leaves open is no ground for a finding or a proof.
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.remsi %x, %y : i32
  return %r : i32
}
// PROVED:
// TESTED: the documentation leaves some calls unspecified
// - %r = arith.remsi
// + %q = arith.divsi %x, %y : i32
// + %r = arith.remsi
// WRONG: now returns
// - arith.remsi
// + arith.remui
