// RULE: Lanes move as each op says.
func.func @f() -> (vector<3x2xi8>, vector<4xi8>, vector<4xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi16>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %turned = vector.transpose %m, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %flat = vector.shape_cast %m : vector<2x3xi8> to vector<6xi8>
  %mixed = vector.shuffle %flat, %flat [5, 0, 7, 3] : vector<6xi8>, vector<6xi8>
  %even, %odd = vector.deinterleave %mixed : vector<4xi8> -> vector<2xi8>
  %woven = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
  %part = vector.extract_strided_slice %flat {offsets = [3], sizes = [2], strides = [1]} : vector<6xi8> to vector<2xi8>
  %put = vector.insert_strided_slice %part, %m {offsets = [0, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  %wide = vector.bitcast %mixed : vector<4xi8> to vector<2xi16>
  return %turned, %mixed, %woven, %part, %put, %wide : vector<3x2xi8>, vector<4xi8>, vector<4xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi16>
}
// PROVED:
// - vector.shuffle %flat, %flat [5, 0, 7, 3] : vector<6xi8>, vector<6xi8>
// + llvm.shufflevector %flat, %flat [5, 0, 7, 3] : vector<6xi8>
// - %woven = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
// + %both = "llvm.intr.vector.deinterleave2"(%mixed) : (vector<4xi8>) -> !llvm.struct<(vector<2xi8>, vector<2xi8>)>
// + %first = llvm.extractvalue %both[0] : !llvm.struct<(vector<2xi8>, vector<2xi8>)>
// + %woven = "llvm.intr.vector.interleave2"(%odd, %first) : (vector<2xi8>, vector<2xi8>) -> vector<4xi8>
// WRONG: returned ([1, 4, 2, 5, 3, 6], [6, 1, 2, 4], [1, 6, 4, 2], [4, 5], [1, 4, 5, 4, 5, 6], [262, 1026])
// - %odd, %even :
// + %even, %odd :

// RULE: The finding shows the lane that differs in a long vector.
func.func @f(%x: i8) -> vector<40xi8> {
  %z = arith.constant dense<0> : vector<40xi8>
  %r = vector.insert %x, %z[38] : i8 into vector<40xi8>
  return %r : vector<40xi8>
}
// PROVED:
// - %r = vector.insert %x, %z[38] : i8 into vector<40xi8>
// + %i = arith.constant 38 : i32
// + %r = llvm.insertelement %x, %z[%i : i32] : vector<40xi8>
// WRONG: @f(1) returned [..., #38 = 1, 0], and now returns [..., #38 = 0, 0]
// - return %r
// + return %z

// RULE: A position out of bounds gives poison.
func.func @f(%a: i8, %b: i8, %i: index) -> (i8, i8) {
  %v = vector.from_elements %a, %b : vector<2xi8>
  %r = vector.extract %v[%i] : i8 from vector<2xi8>
  %e:2 = vector.to_elements %v : vector<2xi8>
  return %r, %e#1 : i8, i8
}
// PROVED:
// - %r = vector.extract %v[%i] : i8 from vector<2xi8>
// + %n = arith.index_cast %i : index to i64
// + %r = llvm.extractelement %v[%n : i64] : vector<2xi8>
// WRONG: poison
// - return %r, %e#1
// + %two = arith.constant 2 : index
// + %s = vector.extract %v[%two] : i8 from vector<2xi8>
// + return %r, %s

// RULE: A mask's bound may need more than 32 bits.
func.func @f(%n: index) -> (vector<4xi1>, vector<4xi1>) {
  %r = vector.create_mask %n : vector<4xi1>
  %k = vector.constant_mask [2] : vector<4xi1>
  return %r, %k : vector<4xi1>, vector<4xi1>
}
// PROVED:
// - %r = vector.create_mask %n : vector<4xi1>
// + %steps = vector.step : vector<4xindex>
// + %bound = vector.broadcast %n : index to vector<4xindex>
// + %r = arith.cmpi slt, %steps, %bound : vector<4xindex>
// - vector.constant_mask [2]
// + arith.constant dense<[true, true, false, false]>
// WRONG: now returns
// - %r = vector.create_mask %n : vector<4xi1>
// + %low = arith.index_cast %n : index to i32
// + %steps = llvm.intr.stepvector : vector<4xi32>
// + %bound = vector.broadcast %low : i32 to vector<4xi32>
// + %r = arith.cmpi slt, %steps, %bound : vector<4xi32>

// RULE: A part of a scalable vector lies at its position.
func.func @f(%v: vector<[4]xi8>, %p: vector<2xi8>) -> vector<2xi8> {
  %w = vector.scalable.insert %p, %v[2] : vector<2xi8> into vector<[4]xi8>
  %r = vector.scalable.extract %w[2] : vector<2xi8> from vector<[4]xi8>
  return %r : vector<2xi8>
}
// TESTED: vscale was sampled
// - vector.scalable.extract
// + llvm.intr.vector.extract
// WRONG: now returns
// - %w[2]
// + %w[0]

// RULE: A scan gives each prefix, with or without its last lane.
func.func @f() -> (vector<3xi8>, vector<i8>) {
  %v = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %start = arith.constant dense<10> : vector<i8>
  %r, %last = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 0} : vector<3xi8>, vector<i8>
  return %r, %last : vector<3xi8>, vector<i8>
}
// PROVED:
// WRONG: returned ([10, 11, 13], [13]), and now returns ([1, 3, 6], [6])
// - false
// + true

// RULE: A contraction is a sum of outer products.
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: vector<2x2xi8>) -> vector<2x2xi8> {
  %l = vector.shape_cast %a : vector<2xi8> to vector<2x1xi8>
  %k = vector.shape_cast %b : vector<2xi8> to vector<1x2xi8>
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %l, %k, %c : vector<2x1xi8>, vector<1x2xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// PROVED:
// - return %r
// + %o = vector.outerproduct %a, %b, %c : vector<2xi8>, vector<2xi8>
// + return %o
// WRONG: now returns
// - return %r
// + %o = vector.outerproduct %b, %a, %c : vector<2xi8>, vector<2xi8>
// + return %o

// RULE: A masked reduction leaves out the lanes that are off.
func.func @f(%v: vector<2xi8>, %m: vector<2xi1>, %start: i8) -> i8 {
  %r = vector.mask %m { vector.multi_reduction <maxsi>, %v, %start [0] : vector<2xi8> to i8 } : vector<2xi1> -> i8
  return %r : i8
}
// PROVED:
// - return %r
// + %n = arith.constant 2 : i32
// + %s = "llvm.intr.vp.reduce.smax"(%start, %v, %m, %n) : (i8, vector<2xi8>, vector<2xi1>, i32) -> i8
// + return %s
// WRONG: now returns
// - return %r
// + %s = vector.reduction <maxsi>, %v, %start : vector<2xi8> into i8
// + return %s

// RULE: LLVM's reductions of integers are those of the vector dialect.
func.func @f() -> vector<9xi8> {
  %v = arith.constant dense<[-2, 3, 6]> : vector<3xi8>
  %0 = "llvm.intr.vector.reduce.add"(%v) : (vector<3xi8>) -> i8
  %1 = "llvm.intr.vector.reduce.mul"(%v) : (vector<3xi8>) -> i8
  %2 = "llvm.intr.vector.reduce.and"(%v) : (vector<3xi8>) -> i8
  %3 = "llvm.intr.vector.reduce.or"(%v) : (vector<3xi8>) -> i8
  %4 = "llvm.intr.vector.reduce.xor"(%v) : (vector<3xi8>) -> i8
  %5 = "llvm.intr.vector.reduce.smax"(%v) : (vector<3xi8>) -> i8
  %6 = "llvm.intr.vector.reduce.smin"(%v) : (vector<3xi8>) -> i8
  %7 = "llvm.intr.vector.reduce.umax"(%v) : (vector<3xi8>) -> i8
  %8 = "llvm.intr.vector.reduce.umin"(%v) : (vector<3xi8>) -> i8
  %r = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : vector<9xi8>
  return %r : vector<9xi8>
}
// PROVED:
func.func @f() -> vector<9xi8> {
  %v = arith.constant dense<[3, 6, 99]> : vector<3xi8>
  %s = arith.constant -2 : i8
  %m = arith.constant dense<true> : vector<3xi1>
  %n = arith.constant 2 : i32
  %0 = "llvm.intr.vp.reduce.add"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %1 = "llvm.intr.vp.reduce.mul"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %2 = "llvm.intr.vp.reduce.and"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %3 = "llvm.intr.vp.reduce.or"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %4 = "llvm.intr.vp.reduce.xor"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %5 = "llvm.intr.vp.reduce.smax"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %6 = "llvm.intr.vp.reduce.smin"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %7 = "llvm.intr.vp.reduce.umax"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %8 = "llvm.intr.vp.reduce.umin"(%s, %v, %m, %n) : (i8, vector<3xi8>, vector<3xi1>, i32) -> i8
  %r = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : vector<9xi8>
  return %r : vector<9xi8>
}
// WRONG: returned [7, -36, 2, -1, -5, 6, -2, -2, 3]
// - umin
// + smin

// RULE: So are its reductions of floats.
func.func @f() -> vector<6xf32> {
  %v = arith.constant dense<[3.0, 0.5]> : vector<2xf32>
  %s = arith.constant 2.0 : f32
  %0 = "llvm.intr.vector.reduce.fadd"(%s, %v) : (f32, vector<2xf32>) -> f32
  %1 = "llvm.intr.vector.reduce.fmul"(%s, %v) : (f32, vector<2xf32>) -> f32
  %2 = llvm.intr.vector.reduce.fmax(%v) : (vector<2xf32>) -> f32
  %3 = llvm.intr.vector.reduce.fmin(%v) : (vector<2xf32>) -> f32
  %4 = llvm.intr.vector.reduce.fmaximum(%v) : (vector<2xf32>) -> f32
  %5 = llvm.intr.vector.reduce.fminimum(%v) : (vector<2xf32>) -> f32
  %r = vector.from_elements %0, %1, %2, %3, %4, %5 : vector<6xf32>
  return %r : vector<6xf32>
}
// PROVED:
func.func @f() -> vector<6xf32> {
  %v = arith.constant dense<[3.0, 0.5]> : vector<2xf32>
  %s = arith.constant 2.0 : f32
  %m = arith.constant dense<true> : vector<2xi1>
  %n = arith.constant 2 : i32
  %0 = "llvm.intr.vp.reduce.fadd"(%s, %v, %m, %n) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  %1 = "llvm.intr.vp.reduce.fmul"(%s, %v, %m, %n) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  %2 = "llvm.intr.vp.reduce.fmax"(%s, %v, %m, %n) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  %3 = "llvm.intr.vp.reduce.fmin"(%s, %v, %m, %n) : (f32, vector<2xf32>, vector<2xi1>, i32) -> f32
  %r = vector.from_elements %0, %1, %2, %3, %2, %3 : vector<6xf32>
  return %r : vector<6xf32>
}
// WRONG: returned [5.5, 3, 3, 0.5, 3, 0.5]
// - fminimum
// + fmaximum

// RULE: But LLVM's keep their order, unless they have reassoc.
func.func @f(%s: f32, %v: vector<3xf32>) -> (f32, f32) {
  %any = vector.reduction <add>, %v, %s : vector<3xf32> into f32
  %ordered = "llvm.intr.vector.reduce.fadd"(%s, %v) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<3xf32>) -> f32
  return %any, %ordered : f32, f32
}
// PROVED:
// - return %any,
// + return %ordered,
// TESTED:
// - return %any,
// + %loose = "llvm.intr.vector.reduce.fadd"(%s, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<3xf32>) -> f32
// + return %loose,
// TESTED:
// - %any, %ordered
// + %any, %any
// WRONG: now returns
// - <none>
// + <reassoc>

// RULE: A transfer may start past the end, unless it is in_bounds.
func.func @f(%m: memref<4xi32>, %pad: i32) -> vector<2xi32> {
  %four = arith.constant 4 : index
  %r = vector.transfer_read %m[%four], %pad : memref<4xi32>, vector<2xi32>
  vector.transfer_write %r, %m[%four] : vector<2xi32>, memref<4xi32>
  return %r : vector<2xi32>
}
// PROVED:
// - vector.transfer_read %m[%four], %pad : memref<4xi32>, vector<2xi32>
// + vector.broadcast %pad : i32 to vector<2xi32>
// WRONG: is out of bounds
// - , %pad :
// + , %pad {in_bounds = [true]} :

// RULE: A vector in memory is its elements.
func.func @f(%m: memref<4xi32>, %v: vector<2xi32>) -> vector<4xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  vector.store %v, %m[%one] : memref<4xi32>, vector<2xi32>
  %whole = vector.type_cast %m : memref<4xi32> to memref<vector<4xi32>>
  %r = memref.load %whole[] : memref<vector<4xi32>>
  return %r : vector<4xi32>
}
// PROVED:
// - vector.store %v, %m[%one]
// + affine.vector_store %v, %m[1]
// - memref.load %whole[] : memref<vector<4xi32>>
// + affine.vector_load %m[0] : memref<4xi32>, vector<4xi32>
// WRONG: now returns
// - %m[%one]
// + %m[%zero]

// RULE: Lanes that are off touch no memory.
func.func @f(%m: memref<4xi32>, %on: vector<2xi1>, %v: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %one = arith.constant 1 : index
  %at = arith.constant dense<[2, 0]> : vector<2xi32>
  %a = vector.maskedload %m[%one], %on, %v : memref<4xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %b = vector.expandload %m[%one], %on, %v : memref<4xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %c = vector.gather %m[%one][%at], %on, %v : memref<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.maskedstore %m[%one], %on, %v : memref<4xi32>, vector<2xi1>, vector<2xi32>
  vector.compressstore %m[%one], %on, %c : memref<4xi32>, vector<2xi1>, vector<2xi32>
  vector.scatter %m[%one][%at], %on, %b : memref<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return %a, %b, %c : vector<2xi32>, vector<2xi32>, vector<2xi32>
}
// PROVED:
func.func @f(%m: !llvm.ptr, %on: vector<2xi1>, %v: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %at = arith.constant dense<[2, 0]> : vector<2xi32>
  %p = llvm.getelementptr %m[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %all = llvm.getelementptr %p[%at] : (!llvm.ptr, vector<2xi32>) -> vector<2x!llvm.ptr>, i32
  %a = llvm.intr.masked.load %p, %on, %v {alignment = 4 : i32} : (!llvm.ptr, vector<2xi1>, vector<2xi32>) -> vector<2xi32>
  %b = "llvm.intr.masked.expandload"(%p, %on, %v) : (!llvm.ptr, vector<2xi1>, vector<2xi32>) -> vector<2xi32>
  %c = llvm.intr.masked.gather %all, %on, %v {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xi32>) -> vector<2xi32>
  llvm.intr.masked.store %v, %p, %on {alignment = 4 : i32} : vector<2xi32>, vector<2xi1> into !llvm.ptr
  "llvm.intr.masked.compressstore"(%c, %p, %on) : (vector<2xi32>, !llvm.ptr, vector<2xi1>) -> ()
  llvm.intr.masked.scatter %b, %all, %on {alignment = 4 : i32} : vector<2xi32>, vector<2xi1> into vector<2x!llvm.ptr>
  return %a, %b, %c : vector<2xi32>, vector<2xi32>, vector<2xi32>
}
// WRONG: now returns
// - vector.expandload
// + vector.maskedload
// WRONG: of argument #0
// - vector.compressstore
// + vector.maskedstore
// WRONG: 'vector.gather' is out of bounds
// - [2, 0]
// + [3, 0]
// WRONG: 'vector.scatter' writes to one element twice
// - return
// + %twice = arith.constant dense<0> : vector<2xi32>
// + %spare = memref.alloca() : memref<4xi32>
// + vector.scatter %spare[%one][%twice], %on, %v : memref<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
// + return

// RULE: Nothing says what a cast between two vector types does in an input.
func.func @f(%x: vector<2x3xi8>, %c: i1, %y: vector<3x2xi8>) -> vector<3x2xi8> {
  %r = scf.if %c -> vector<3x2xi8> {
    %v = builtin.unrealized_conversion_cast %x : vector<2x3xi8> to vector<3x2xi8>
    scf.yield %v : vector<3x2xi8>
  } else { scf.yield %y : vector<3x2xi8> }
  return %r : vector<3x2xi8>
}
// TESTED: the documentation leaves some calls unspecified
// - return %r
// + return %y
// WRONG: now returns
// - return %r
// + %t = vector.transpose %x, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
// + return %t
