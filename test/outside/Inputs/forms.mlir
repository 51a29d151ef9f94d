// Ops that MLIR 20 prints otherwise than later releases, each beside a dead op.
func.func @lanes(%a: i8, %v: vector<4xi8>) -> (i8, vector<4xi8>) {
  %dead = arith.constant 0 : i1
  %one = arith.constant 1 : index
  %all = vector.splat %a : vector<4xi8>
  %mixed = vector.insertelement %a, %v[%one : index] : vector<4xi8>
  %sum = arith.addi %all, %mixed : vector<4xi8>
  %r = vector.extractelement %sum[%one : index] : vector<4xi8>
  return %r, %sum : i8, vector<4xi8>
}
func.func @tiles(%x: tensor<4xi8>, %out: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %dead = arith.constant 0 : i1
  %twice = linalg.map { arith.addi } ins(%x, %x : tensor<4xi8>, tensor<4xi8>) outs(%x : tensor<4xi8>)
  %r = tensor.pack %twice inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<4xi8> -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
func.func @mask(%a: i8, %place: memref<i8>) -> i8 {
  %dead = arith.constant 0 : i1
  %r = memref.atomic_rmw andi %a, %place[] : (i8, memref<i8>) -> i8
  return %r : i8
}
func.func @removed(%a: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %dead = arith.constant 0 : i1
  %r = linalg.matmul_transpose_a ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%a : tensor<2x2xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
