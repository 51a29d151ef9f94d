// RULE: A failed assertion aborts, which is an ending like a return.
llvm.func @puts(!llvm.ptr)
llvm.func @abort()
func.func @f(%i: i32, %n: i32) -> i32 {
  %ok = arith.cmpi ult, %i, %n : i32
  cf.assert %ok, "out of range"
  return %i : i32
}
// PROVED:
// - cf.assert %ok, "out of range"
// + llvm.cond_br %ok, ^good, ^bad
// + ^bad:
// + %message = llvm.mlir.zero : !llvm.ptr
// + llvm.call @puts(%message) : (!llvm.ptr) -> ()
// + llvm.call @abort() : () -> ()
// + llvm.unreachable
// + ^good:
// PROVED:
// - cf.assert %ok, "out of range"
// + cf.cond_br %ok, ^good, ^bad
// + ^bad:
// + llvm.intr.trap
// + ub.unreachable
// + ^good:
// WRONG: @f(0, 0) aborted, and now returns
// - cf.assert %ok, "out of range"
// +
// WRONG: returned, and now aborts
// - cf.assert %ok, "out of range"
// + cf.assert %ok, "out of range"
// + %small = arith.cmpi slt, %i, %n : i32
// + cf.assert %small, "negative"
// WRONG: aborted, and now has undefined behaviour
// - cf.assert %ok, "out of range"
// + llvm.intr.assume %ok : i1

// RULE: An output that never ends is wrong.
func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %n = arith.constant 3 : i32
  cf.br ^loop(%zero, %a : i32, i32)
^loop(%i: i32, %sum: i32):
  %next = arith.addi %i, %one : i32
  %more = arith.addi %sum, %one : i32
  %go = arith.cmpi slt, %next, %n : i32
  cf.cond_br %go, ^loop(%next, %more : i32, i32), ^exit
^exit:
  return %more : i32
}
// PROVED:
// - cf.br
// + llvm.br
// WRONG: returned, and now never ends
// - ^loop(%next, %more
// + ^loop(%i, %more
// SKIPPED: the step limit
// - arith.constant 3 :
// + arith.constant 30000000 :

// RULE: The same holds of a while loop and of a recursion.
func.func @f(%a: i8) -> i8 {
  %no = arith.constant false
  %r = scf.while (%x = %a) : (i8) -> i8 {
    scf.condition(%no) %x : i8
  } do {
  ^bb0(%y: i8):
    %z = arith.addi %y, %a : i8
    scf.yield %z : i8
  }
  return %r : i8
}
// PROVED:
// - return %r
// + return %a
// WRONG: never ends
// - false
// + true
// WRONG: never ends
// - return %r
// + %again = func.call @f(%a) : (i8) -> i8
// + return %again

// RULE: A deep chain of calls is followed, and a deeper one says so.
func.func private @down(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %zero : i32
  %r = scf.if %done -> i32 { scf.yield %zero : i32 } else {
    %m = arith.subi %n, %one : i32
    %s = func.call @down(%m) : (i32) -> i32
    %t = arith.addi %s, %one : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @f() -> i32 {
  %n = arith.constant 200 : i32
  %r = func.call @down(%n) : (i32) -> i32
  return %r : i32
}
// PROVED:
// - func.call @down(%n) : (i32) -> i32
// + arith.constant 200 : i32
// WRONG: @f() returned 200, and now returns 201
// - 200
// + 201
// SKIPPED: calls nest past the depth limit
// - 200
// + 2000

// RULE: A loop may have bounds beyond 32 bits.
func.func @f(%from: index) -> index {
  %one = arith.constant 1 : index
  %to = arith.addi %from, %one overflow<nsw> : index
  %r = scf.for %i = %from to %to step %one iter_args(%last = %one) -> index {
    scf.yield %i : index
  }
  return %r : index
}
// PROVED:
// - return %r
// + return %from
// WRONG: now returns
// - scf.yield %i : index
// + %low = arith.index_cast %i : index to i32
// + %wide = arith.index_cast %low : i32 to index
// + scf.yield %wide : index

// RULE: A loop compares its bounds as signed numbers, unless it says otherwise.
func.func @f(%x: i8) -> i8 {
  %from = arith.constant 126 : i8
  %to = arith.constant -126 : i8
  %one = arith.constant 1 : i8
  %r = scf.for unsigned %i = %from to %to step %one iter_args(%sum = %x) -> i8 : i8 {
    %more = arith.addi %sum, %one : i8
    scf.yield %more : i8
  }
  return %r : i8
}
// PROVED:
// WRONG: @f(0) returned 4, and now returns 0
// - unsigned
// +

// RULE: A loop with a bound that varies is tested, unless the bound is small.
func.func @f(%n: index, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %mask = arith.constant 3 : index
  %few = arith.andi %n, %mask : index
  %r = scf.for %i = %zero to %few step %one iter_args(%sum = %x) -> i32 {
    %more = arith.addi %sum, %x : i32
    scf.yield %more : i32
  }
  return %r : i32
}
// PROVED:
// - %sum, %x
// + %x, %sum
// WRONG: now returns
// - constant 3
// + constant 7

// RULE: Each kind of switch takes the arm of its case.
func.func @f(%i: index, %x: i32, %y: i32) -> i32 {
  %r = scf.index_switch %i -> i32
  case 2 { scf.yield %x : i32 }
  default {
    %z = scf.execute_region -> i32 { scf.yield %y : i32 }
    scf.yield %z : i32
  }
  return %r : i32
}
// PROVED:
func.func @f(%i: index, %x: i32, %y: i32) -> i32 {
  %n = arith.index_cast %i : index to i64
  llvm.switch %n : i64, ^exit(%y : i32) [2: ^exit(%x : i32)]
^exit(%r: i32):
  return %r : i32
}
// WRONG: now returns
func.func @f(%i: index, %x: i32, %y: i32) -> i32 {
  %n = arith.index_cast %i : index to i32
  cf.switch %n : i32, [default: ^exit(%y : i32), 2: ^exit(%x : i32)]
^exit(%r: i32):
  return %r : i32
}

// RULE: Iterations that depend on each other may not run in parallel.
func.func @f(%m: memref<4xi32>) {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  scf.for %i = %one to %four step %one {
    %j = arith.subi %i, %one : index
    %v = memref.load %m[%j] : memref<4xi32>
    memref.store %v, %m[%i] : memref<4xi32>
  }
  return
}
// PROVED:
// WRONG: races with another iteration
// - scf.for %i = %one to %four step %one
// + scf.parallel (%i) = (%one) to (%four) step (%one)
// WRONG: races with another iteration
// - scf.for %i = %one to %four step %one
// + scf.forall (%i) = (1) to (4) step (1)
// WRONG: races with another iteration
// - scf.for %i = %one to %four step %one
// + affine.parallel (%i) = (1) to (4)

// RULE: Iterations that do not may.
func.func @f(%m: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %m[%i] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %m[%i] : memref<4xi32>
  }
  return
}
// PROVED:
// - affine.for %i = 0 to 4
// + affine.parallel (%i) = (0) to (4)
// WRONG: left 2 in element 3 of argument #0, and now leaves 1
// - 0 to 4
// + 0 to 3

// RULE: A parallel reduction may take its parts in any order.
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.for %i = %zero to %three step %one iter_args(%a = %x) -> i32 {
    %b = arith.index_cast %i : index to i32
    %c = arith.addi %a, %b : i32
    scf.yield %c : i32
  }
  return %r : i32
}
// PROVED:
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.parallel (%i) = (%zero) to (%three) step (%one) init (%x) -> i32 {
    %part = arith.index_cast %i : index to i32
    scf.reduce(%part : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %r : i32
}
// WRONG: now returns
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %start = arith.constant 1 : i32
  %last = scf.parallel (%i) = (%zero) to (%three) step (%one) init (%start) -> i32 {
    %part = arith.index_cast %i : index to i32
    scf.reduce(%part : i32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  %sum = arith.addi %x, %last : i32
  %r = arith.addi %sum, %start : i32
  return %r : i32
}

// RULE: Atomic updates do not race, and plain ones do.
func.func @f(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  scf.forall (%i) in (3) {
    %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// TESTED: the order of parallel iterations was sampled
// - memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
// + memref.generic_atomic_rmw %m[] : memref<i32> {
// + ^bb0(%v: i32):
// + %w = arith.addi %v, %x : i32
// + memref.atomic_yield %w : i32 }
// WRONG: races
// - memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
// + memref.load %m[] : memref<i32>
// + %w = arith.addi %old, %x : i32
// + memref.store %w, %m[] : memref<i32>

// RULE: A parallel loop without iterations gives the identity of its reduction.
func.func @f(%x: i32) -> i32 {
  %r = affine.parallel (%i) = (0) to (0) reduce ("muli") -> i32 {
    affine.yield %x : i32
  }
  return %r : i32
}
// PROVED:
// - return %r
// + %one = arith.constant 1 : i32
// + return %one
// WRONG: returned 1, and now returns 0
// - muli
// + addi

// RULE: An affine quotient is right for the least index too.
func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<(d) -> (d ceildiv 2)>(%x)
  return %r : index
}
// PROVED:
// - affine.apply affine_map<(d) -> (d ceildiv 2)>(%x)
// + affine.apply affine_map<(d) -> (d floordiv 2 + d mod 2)>(%x)
// WRONG: @f(-9223372036854775808)
func.func @f(%x: index) -> index {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %negated = arith.subi %zero, %x : index
  %down = arith.floordivsi %negated, %two : index
  %r = arith.subi %zero, %down : index
  return %r : index
}

// RULE: Affine extremes and conditions are signed.
func.func @f(%x: index, %y: index) -> index {
  %low = affine.min affine_map<(a, b) -> (a, b)>(%x, %y)
  %high = affine.max affine_map<(a, b) -> (a, b)>(%x, %y)
  %r = affine.if affine_set<(a) : (a >= 0)>(%x) -> index { affine.yield %low : index } else { affine.yield %high : index }
  return %r : index
}
// PROVED:
// - affine.min affine_map<(a, b) -> (a, b)>(%x, %y)
// + arith.minsi %x, %y : index
// WRONG: now returns
// - affine.min affine_map<(a, b) -> (a, b)>(%x, %y)
// + arith.minui %x, %y : index

// RULE: To linearize undoes to delinearize.
func.func @f(%n: i8) -> index {
  %x = arith.index_cast %n : i8 to index
  %p:2 = affine.delinearize_index %x into (4) : index, index
  %r = affine.linearize_index [%p#0, %p#1] by (4) : index
  return %r : index
}
// PROVED:
// - return %r
// + return %x
// WRONG: now returns
// - by (4)
// + by (5)

// RULE: The threads of a launch are a parallel loop.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @number(%m: memref<6xindex>) kernel {
      %block = gpu.block_id y
      %threads = gpu.block_dim x
      %thread = gpu.thread_id x
      %blocks = gpu.grid_dim y
      %first = arith.muli %block, %threads : index
      %i = arith.addi %first, %thread : index
      memref.store %blocks, %m[%i] : memref<6xindex>
      gpu.return
    }
  }
  func.func @f(%m: memref<6xindex>) {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %three = arith.constant 3 : index
    gpu.launch blocks(%x, %y, %z) in (%nx = %two, %ny = %one, %nz = %one) threads(%u, %v, %w) in (%nu = %one, %nv = %three, %nw = %one) {
      %row = arith.muli %v, %nx : index
      %at = arith.addi %row, %x : index
      memref.store %nx, %m[%at] : memref<6xindex>
      gpu.terminator
    }
    return
  }
}
// PROVED:
// -     return
// + gpu.launch_func @kernels::@number blocks in (%one, %two, %one) threads in (%three, %one, %one) args(%m : memref<6xindex>)
// + return
// WRONG: races
// - %m[%at]
// + %m[%row]

// RULE: A barrier orders the threads of one block, and all of them must come to it.
func.func @f(%m: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) workgroup(%shared : memref<4xi32, #gpu.address_space<workgroup>>) {
    %own = memref.load %m[%x] : memref<4xi32>
    memref.store %own, %shared[%x] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c3, %x : index
    %v = memref.load %shared[%other] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %v, %m[%x] : memref<4xi32>
    gpu.terminator
  }
  return
}
// PROVED:
// - gpu.barrier
// + gpu.barrier
// + gpu.barrier
// WRONG: races
// - gpu.barrier
// + %unused = arith.addi %x, %x : index
// WRONG: only some threads
// - gpu.barrier
// + %low = arith.cmpi ult, %x, %c3 : index
// + gpu.barrier
// + scf.if %low { gpu.barrier }
// WRONG: races
// - %gx = %c1
// + %gx = %c3
