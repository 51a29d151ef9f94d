// RULE: Slices compose, whatever the sizes are.
func.func @f(%t: tensor<?x?xi32>, %i: index, %n: index) -> tensor<?xi32> {
  %rows = tensor.extract_slice %t[%i, 2] [3, %n] [1, 1] : tensor<?x?xi32> to tensor<3x?xi32>
  %r = tensor.extract_slice %rows[0, 0] [1, %n] [1, 1] : tensor<3x?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
// PROVED:
// - %rows[0, 0] [1, %n] [1, 1] : tensor<3x?xi32>
// + %t[%i, 2] [1, %n] [1, 1] : tensor<?x?xi32>
// WRONG: now returns
// - %rows[0, 0] [1, %n] [1, 1] : tensor<3x?xi32>
// + %t[%i, 1] [1, %n] [1, 1] : tensor<?x?xi32>
// WRONG: 'tensor.extract_slice' is out of bounds
// - %rows[0, 0]
// + %rows[0, 1]

// RULE: An op that says it is pure may be out of bounds as long as nothing uses it.
func.func @f(%t: tensor<4xi8>, %i: index) -> i8 {
  %zero = arith.constant 0 : index
  %r = tensor.extract %t[%zero] : tensor<4xi8>
  return %r : i8
}
// TESTED:
// - return
// + %unused = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
// + return
// WRONG: now returns
// - %t[%zero]
// + %t[%i]

// RULE: The sizes of a tensor are part of it.
func.func @f(%t: tensor<?x?xf32>) -> (tensor<?x?xf32>, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = tensor.dim %t, %zero : tensor<?x?xf32>
  %n = tensor.dim %t, %one : tensor<?x?xf32>
  %any = tensor.cast %t : tensor<?x?xf32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %r = tensor.empty(%m, %n) : tensor<?x?xf32>
  return %r, %rank : tensor<?x?xf32>, index
}
// PROVED:
// - return %r
// + return %t
// - tensor.rank %any : tensor<*xf32>
// + arith.constant 2 : index
// WRONG: returned a tensor of size
// - (%m, %n)
// + (%n, %m)

// RULE: What a tensor held may not be exchanged for what nobody has written.
func.func @f(%t: tensor<?xi8>, %x: i8, %i: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %t, %zero : tensor<?xi8>
  %blank = tensor.empty(%n) : tensor<?xi8>
  %r = tensor.insert %x into %t[%i] : tensor<?xi8>
  return %r : tensor<?xi8>
}
// PROVED:
// - tensor.insert %x into %t[%i] : tensor<?xi8>
// + tensor.insert_slice %one into %t[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
// - %blank =
// + %one = tensor.from_elements %x : tensor<1xi8>
// + %blank =
// WRONG: never written
// - into %t
// + into %blank

// RULE: Padding is a concatenation with a splat.
func.func @f(%t: tensor<?xi16>, %x: i16) -> tensor<?xi16> {
  %r = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i16
  } : tensor<?xi16> to tensor<?xi16>
  return %r : tensor<?xi16>
}
// PROVED:
func.func @f(%t: tensor<?xi16>, %x: i16) -> tensor<?xi16> {
  %two = tensor.splat %x : tensor<2xi16>
  %r = tensor.concat dim(0) %two, %t : (tensor<2xi16>, tensor<?xi16>) -> tensor<?xi16>
  return %r : tensor<?xi16>
}
// WRONG: now returns
// - low[2] high[0]
// + low[0] high[2]

// RULE: A reshape keeps the row-major order.
func.func @f(%t: tensor<2x3xf32>) -> tensor<3x2xi32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
  %r = tensor.bitcast %other : tensor<3x2xf32> to tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// PROVED:
// - %r = tensor.bitcast %other
// + %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
// + %same = tensor.reshape %t(%shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// + %r = arith.bitcast %same
// WRONG: now returns
// - %r = tensor.bitcast %other
// + %turned = linalg.transpose ins(%t : tensor<2x3xf32>) outs(%other : tensor<3x2xf32>) permutation = [1, 0]
// + %r = arith.bitcast %turned

// RULE: A gather and a scatter go by their indices, and a constant may lie in a resource.
func.func @f() -> tensor<4xi8> {
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i8
    tensor.yield %x : i8
  } : tensor<4xi8>
  %from = arith.constant dense<[[3], [1]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %some = tensor.gather %t[%from] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  %r = tensor.scatter %some into %t[%to] scatter_dims([0]) unique : (tensor<2xi8>, tensor<4xi8>, tensor<2x1xindex>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// PROVED:
func.func @f() -> tensor<4xi8> {
  %r = arith.constant dense_resource<bytes> : tensor<4xi8>
  return %r : tensor<4xi8>
}
{-# dialect_resources: {builtin: {bytes: "0x0100000003010103"}} #-}
// SKIPPED: a constant without its elements
func.func @f() -> tensor<4xi8> {
  %r = arith.constant dense_resource<__elided__> : tensor<4xi8>
  return %r : tensor<4xi8>
}
// WRONG: has an index twice
// - [[0], [2]]
// + [[2], [2]]

// RULE: A named op is its generic form, at any size.
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
      affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// PROVED:
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// WRONG: now
// - (k, j)
// + (j, k)
// WRONG: now returns
// - arith.addf
// + arith.subf

// RULE: A sum that differs only at its millionth step is not proved.
func.func @f(%a: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %late = arith.constant 1000000 : index
  %r = linalg.generic {iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      ins(%a : tensor<?xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %k = linalg.index 0 : index
    %isLate = arith.cmpi eq, %k, %late : index
    %s = arith.addi %sum, %x : i32
    %t = arith.select %isLate, %sum, %s : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// PROVED:
// TESTED:
// - linalg.yield %s
// + linalg.yield %t
// WRONG: now returns
// - linalg.yield %s
// + linalg.yield %x

// RULE: A choice between two tensors needs them to have one shape.
func.func @f(%a: tensor<?xi8>, %b: tensor<?xi8>, %c: i1) -> index {
  %zero = arith.constant 0 : index
  %r = arith.select %c, %a, %b : tensor<?xi8>
  %size = tensor.dim %r, %zero : tensor<?xi8>
  return %size : index
}
// PROVED:
// - tensor.dim %r
// + tensor.dim %a
// WRONG: now returns
// - return %size
// + return %zero

// RULE: A product of a hundred million multiplications is compared, with its last partial tile.
func.func @f(%a: tensor<500x400xf32>, %b: tensor<400x500xf32>, %c: tensor<500x500xf32>) -> tensor<500x500xf32> {
  %zero = arith.constant 0 : index
  %end = arith.constant 400 : index
  %step = arith.constant 400 : index
  %r = scf.for %k = %zero to %end step %step iter_args(%sum = %c) -> tensor<500x500xf32> {
    %rest = arith.subi %end, %k : index
    %n = arith.minsi %step, %rest : index
    %x = tensor.extract_slice %a[0, %k] [500, %n] [1, 1] : tensor<500x400xf32> to tensor<500x?xf32>
    %y = tensor.extract_slice %b[%k, 0] [%n, 500] [1, 1] : tensor<400x500xf32> to tensor<?x500xf32>
    %s = linalg.matmul ins(%x, %y : tensor<500x?xf32>, tensor<?x500xf32>) outs(%sum : tensor<500x500xf32>) -> tensor<500x500xf32>
    scf.yield %s : tensor<500x500xf32>
  }
  return %r : tensor<500x500xf32>
}
// TESTED: the elements of a large tensor were sampled
// - %step = arith.constant 400
// + %step = arith.constant 64
// WRONG: [499, 499] =
// - %step = arith.constant 400
// + %step = arith.constant 64
// - %end = arith.constant 400
// + %end = arith.constant 384

// RULE: The slices of a parallel loop make up its result.
func.func @f(%t: tensor<6xi32>) -> tensor<6xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<6xi32> {
    %part = tensor.extract_slice %t[%i] [3] [2] : tensor<6xi32> to tensor<3xi32>
    %twice = arith.addi %part, %part : tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%i] [3] [2] : tensor<3xi32> into tensor<6xi32>
    }
  }
  return %r : tensor<6xi32>
}
// PROVED:
func.func @f(%t: tensor<6xi32>) -> tensor<6xi32> {
  %r = arith.addi %t, %t : tensor<6xi32>
  return %r : tensor<6xi32>
}
// WRONG: now returns
// - in (2)
// + in (1)

// RULE: To pack and to unpack gives the same tensor, and the padding fills the last tile.
func.func @f(%t: tensor<5x2xi8>, %x: i8) -> (tensor<5x2xi8>, i8) {
  %blank = tensor.empty() : tensor<2x2x3xi8>
  %packed = linalg.pack %t padding_value(%x : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [3]
      into %blank : tensor<5x2xi8> -> tensor<2x2x3xi8>
  %r = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [3]
      into %t : tensor<2x2x3xi8> -> tensor<5x2xi8>
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %last = tensor.extract %packed[%zero, %one, %two] : tensor<2x2x3xi8>
  return %r, %last : tensor<5x2xi8>, i8
}
// PROVED:
// - return %r, %last
// + return %t, %x
// WRONG: now returns
// - %packed outer_dims_perm = [1, 0]
// + %packed

// RULE: A softmax shares out along its dimension.
func.func @f() -> tensor<2x2xf32> {
  %t = arith.constant dense<[[0.0, 1.0], [2.0, 2.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(1) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// TESTED: roundings
func.func @f() -> tensor<2x2xf32> {
  %r = arith.constant dense<[[0.2689415, 0.7310585], [0.5, 0.5]]> : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// WRONG: now returns
// - dimension(1)
// + dimension(0)

// RULE: A buffer may stand for a tensor, as an argument, a result or an out-parameter.
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}, %x: i32) -> tensor<4xi32> {
  %blank = bufferization.alloc_tensor() : tensor<4xi32>
  %xs = linalg.fill ins(%x : i32) outs(%blank : tensor<4xi32>) -> tensor<4xi32>
  %sum = arith.addi %t, %xs : tensor<4xi32>
  %r = bufferization.materialize_in_destination %sum in %xs : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// PROVED:
func.func @f(%t: memref<4xi32>, %x: i32, %out: memref<4xi32>) {
  linalg.fill ins(%x : i32) outs(%out : memref<4xi32>)
  linalg.add ins(%t, %out : memref<4xi32>, memref<4xi32>) outs(%out : memref<4xi32>)
  return
}
// WRONG: writes to a constant
func.func @f(%t: memref<4xi32>, %x: i32) -> memref<4xi32> {
  %xs = memref.alloca() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%xs : memref<4xi32>)
  linalg.add ins(%t, %xs : memref<4xi32>, memref<4xi32>) outs(%t : memref<4xi32>)
  return %t : memref<4xi32>
}
// WRONG: uses freed memory
func.func @f(%t: memref<4xi32>, %x: i32) -> memref<4xi32> {
  %xs = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%xs : memref<4xi32>)
  linalg.add ins(%t, %xs : memref<4xi32>, memref<4xi32>) outs(%xs : memref<4xi32>)
  memref.dealloc %xs : memref<4xi32>
  return %xs : memref<4xi32>
}

// RULE: A transposition in place races with itself.
func.func @f(%t: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %from = bufferization.to_buffer %t read_only : tensor<2x2xi8> to memref<2x2xi8>
  %to = memref.alloc() : memref<2x2xi8>
  memref.copy %from, %to : memref<2x2xi8> to memref<2x2xi8>
  linalg.transpose ins(%from : memref<2x2xi8>) outs(%to : memref<2x2xi8>) permutation = [1, 0]
  %r = bufferization.to_tensor %to restrict : memref<2x2xi8> to tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// PROVED:
func.func @f(%t: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r = linalg.transpose ins(%t : tensor<2x2xi8>) outs(%t : tensor<2x2xi8>) permutation = [1, 0]
  %spare = bufferization.alloc_tensor() copy(%t) : tensor<2x2xi8>
  bufferization.dealloc_tensor %spare : tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// WRONG: races
// - ins(%from
// + ins(%to

// RULE: A buffer that is retained is not freed, and its owner is told.
func.func @f(%m: memref<i8>, %owns: i1) -> (i8, i1) {
  %copy = bufferization.clone %m : memref<i8> to memref<i8>
  %kept = bufferization.dealloc (%copy : memref<i8>) if (%owns) retain (%copy : memref<i8>)
  %x = memref.load %copy[] : memref<i8>
  return %x, %kept : i8, i1
}
// PROVED:
// - return %x, %kept
// + return %x, %owns
// WRONG: uses freed memory
// - retain (%copy
// + retain (%m

// RULE: Vectors are read from tensors and written to them, and a contraction extends by sign.
func.func @f(%t: tensor<3xi8>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot ins(%t, %t : tensor<3xi8>, tensor<3xi8>) outs(%c : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// PROVED:
func.func @f(%t: tensor<3xi8>, %c: tensor<i32>) -> tensor<i32> {
  %zero = arith.constant 0 : index
  %padding = arith.constant 0 : i8
  %v = vector.transfer_read %t[%zero], %padding : tensor<3xi8>, vector<4xi8>
  %steps = vector.step : vector<4xindex>
  %mask = vector.constant_mask [3] : vector<4xi1>
  %w = vector.gather %t[%zero] [%steps], %mask, %v : tensor<3xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  %start = tensor.extract %c[] : tensor<i32>
  %sum = vector.contract {iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      %v, %w, %start : vector<4xi8>, vector<4xi8> into i32
  %one = vector.broadcast %sum : i32 to vector<i32>
  %r = vector.transfer_write %one, %c[] : vector<i32>, tensor<i32>
  return %r : tensor<i32>
}
// WRONG: now returns
// - return %r
// + return %c

// RULE: A script may promise that its vectors are long enough, and no more than that.
func.func @f(%t: tensor<?xi8>) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %t, %zero : tensor<?xi8>
  %ones = arith.constant dense<1> : vector<4xi8>
  %one = arith.constant 1 : i8
  %r = tensor.splat %one[%n] : tensor<?xi8>
  return %r : tensor<?xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @script(%op: !transform.any_op {transform.consumed}) {
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
// TESTED:
// - tensor.splat %one[%n] : tensor<?xi8>
// + vector.transfer_write %ones, %t[%zero], %mask : vector<4xi8>, tensor<?xi8>
// - %one =
// + %mask = vector.create_mask %n : vector<4xi1>
// + %one =
// WRONG: now returns
// - tensor.splat %one[%n] : tensor<?xi8>
// + vector.transfer_write %ones, %t[%zero] : vector<4xi8>, tensor<?xi8>
