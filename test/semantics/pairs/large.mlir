// RULE: Loops over buffers run as bytecode, and may sum in another order.
func.func @f(%a: tensor<70x70xf32>, %b: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<70x70xf32>, tensor<70x70xf32>) outs(%c : tensor<70x70xf32>) -> tensor<70x70xf32>
  return %r : tensor<70x70xf32>
}
// TESTED: only a few calls
func.func @f(%a: memref<70x70xf32>, %b: memref<70x70xf32>, %c: memref<70x70xf32>) -> memref<70x70xf32> {
  affine.for %i = 0 to 70 {
    affine.for %k = 0 to 70 {
      affine.for %j = 0 to 70 {
        affine.if affine_set<(i, j, k) : (i >= 0)>(%i, %j, %k) {
          %x = affine.load %a[%i, 69 - %k] : memref<70x70xf32>
          %y = affine.load %b[69 - %k, %j] : memref<70x70xf32>
          %z = affine.load %c[%i, %j] : memref<70x70xf32>
          %p = arith.mulf %x, %y : f32
          %s = arith.addf %z, %p : f32
          affine.store %s, %c[%i, %j] : memref<70x70xf32>
        }
      }
    }
  }
  return %c : memref<70x70xf32>
}
// WRONG: [69, 69]
func.func @f(%a: memref<70x70xf32>, %b: memref<70x70xf32>, %c: memref<70x70xf32>) -> memref<70x70xf32> {
  affine.for %i = 0 to 70 {
    affine.for %k = 0 to 70 {
      affine.for %j = 0 to 70 {
        affine.if affine_set<(i, j, k) : (206 - i - j - k >= 0)>(%i, %j, %k) {
          %x = affine.load %a[%i, 69 - %k] : memref<70x70xf32>
          %y = affine.load %b[69 - %k, %j] : memref<70x70xf32>
          %z = affine.load %c[%i, %j] : memref<70x70xf32>
          %p = arith.mulf %x, %y : f32
          %s = arith.addf %z, %p : f32
          affine.store %s, %c[%i, %j] : memref<70x70xf32>
        }
      }
    }
  }
  return %c : memref<70x70xf32>
}
// WRONG: out of bounds
func.func @f(%a: memref<70x70xf32>, %b: memref<70x70xf32>, %c: memref<70x70xf32>) -> memref<70x70xf32> {
  affine.for %i = 0 to 70 {
    affine.for %k = 0 to 70 {
      affine.for %j = 0 to 70 {
        affine.if affine_set<(i, j, k) : (i >= 0)>(%i, %j, %k) {
          %x = affine.load %a[%i, 69 - %k] : memref<70x70xf32>
          %y = affine.load %b[69 - %k, %j] : memref<70x70xf32>
          %z = affine.load %c[%i, %j + 1] : memref<70x70xf32>
          %p = arith.mulf %x, %y : f32
          %s = arith.addf %z, %p : f32
          affine.store %s, %c[%i, %j] : memref<70x70xf32>
        }
      }
    }
  }
  return %c : memref<70x70xf32>
}

// RULE: A fault in the last partial tile is found.
func.func @f(%a: tensor<70x70xf32>, %b: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<70x70xf32>, tensor<70x70xf32>) outs(%c : tensor<70x70xf32>) -> tensor<70x70xf32>
  return %r : tensor<70x70xf32>
}
// TESTED: only a few calls
func.func @f(%a: tensor<70x70xf32>, %b: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c70 = arith.constant 70 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c70 step %c8 iter_args(%t = %c) -> tensor<70x70xf32> {
    %n = affine.min affine_map<(i) -> (70 - i, 8)>(%i)
    %rows = tensor.extract_slice %a[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %old = tensor.extract_slice %t[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %new = linalg.matmul ins(%rows, %b : tensor<?x70xf32>, tensor<70x70xf32>) outs(%old : tensor<?x70xf32>) -> tensor<?x70xf32>
    %v = vector.transfer_read %new[%c0, %c0], %zero : tensor<?x70xf32>, vector<8x70xf32>
    %u = vector.transfer_write %v, %t[%i, %c0] {in_bounds = [false, true]} : vector<8x70xf32>, tensor<70x70xf32>
    scf.yield %u : tensor<70x70xf32>
  }
  return %r : tensor<70x70xf32>
}
// WRONG:
func.func @f(%a: tensor<70x70xf32>, %b: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c70 = arith.constant 70 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c70 step %c8 iter_args(%t = %c) -> tensor<70x70xf32> {
    %n = affine.min affine_map<(i) -> (69 - i, 8)>(%i)
    %rows = tensor.extract_slice %a[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %old = tensor.extract_slice %t[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %new = linalg.matmul ins(%rows, %b : tensor<?x70xf32>, tensor<70x70xf32>) outs(%old : tensor<?x70xf32>) -> tensor<?x70xf32>
    %v = vector.transfer_read %new[%c0, %c0], %zero : tensor<?x70xf32>, vector<8x70xf32>
    %u = vector.transfer_write %v, %t[%i, %c0] {in_bounds = [false, true]} : vector<8x70xf32>, tensor<70x70xf32>
    scf.yield %u : tensor<70x70xf32>
  }
  return %r : tensor<70x70xf32>
}
// WRONG: out of bounds
func.func @f(%a: tensor<70x70xf32>, %b: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c70 = arith.constant 70 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c70 step %c8 iter_args(%t = %c) -> tensor<70x70xf32> {
    %n = affine.min affine_map<(i) -> (70 - i, 8)>(%i)
    %rows = tensor.extract_slice %a[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %old = tensor.extract_slice %t[%i, 0] [%n, 70] [1, 1] : tensor<70x70xf32> to tensor<?x70xf32>
    %new = linalg.matmul ins(%rows, %b : tensor<?x70xf32>, tensor<70x70xf32>) outs(%old : tensor<?x70xf32>) -> tensor<?x70xf32>
    %v = vector.transfer_read %new[%c0, %c0], %zero : tensor<?x70xf32>, vector<8x70xf32>
    %u = vector.transfer_write %v, %t[%i, %c0] {in_bounds = [true, true]} : vector<8x70xf32>, tensor<70x70xf32>
    scf.yield %u : tensor<70x70xf32>
  }
  return %r : tensor<70x70xf32>
}

// RULE: All the elements of a large result are compared.
func.func @f(%a: tensor<700x700xi32>) -> tensor<700x700xi32> {
  %r = arith.addi %a, %a : tensor<700x700xi32>
  return %r : tensor<700x700xi32>
}
// PROVED:
// - %r = arith.addi %a, %a
// + %two = arith.constant dense<2> : tensor<700x700xi32>
// + %r = arith.muli %a, %two
// WRONG: [333, 333]
func.func @f(%a: memref<700x700xi32>) -> memref<700x700xi32> {
  affine.for %i = 0 to 700 {
    affine.for %j = 0 to 700 {
      %x = affine.load %a[%i, %j] : memref<700x700xi32>
      %y = arith.addi %x, %x : i32
      affine.store %y, %a[%i, %j] : memref<700x700xi32>
    }
  }
  %odd = arith.constant 1 : i32
  affine.store %odd, %a[333, 333] : memref<700x700xi32>
  return %a : memref<700x700xi32>
}

// RULE: Bytecode finds races, and compares the memory of the arguments.
func.func @f(%m: memref<300x300xi32>) {
  affine.for %i = 1 to 300 {
    affine.for %j = 0 to 300 {
      %x = affine.load %m[%i - 1, %j] : memref<300x300xi32>
      %y = affine.load %m[%i, %j] : memref<300x300xi32>
      %s = arith.addi %x, %y : i32
      affine.store %s, %m[%i, %j] : memref<300x300xi32>
    }
  }
  return
}
// TESTED: only a few calls
// - affine.for %j = 0 to 300
// + affine.parallel (%j) = (0) to (300)
// WRONG: races
// - affine.for %i = 1 to 300
// + affine.parallel (%i) = (1) to (300)
// WRONG: of argument #0
// - %j = 0 to 300
// + %j = 0 to 299
