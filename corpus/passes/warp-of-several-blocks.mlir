// RUN: mlir-opt %s --xegpu-subgroup-distribute
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: xegpu-subgroup-distribute
// Pattern: MoveFuncBodyToWarpOp
// Cause: A function's body is moved into a warp op, which allows only one block.
gpu.module @kernels {
  gpu.func @f(%m: memref<i32>, %x: i32, %c: i1) {
    cf.cond_br %c, ^store, ^exit
  ^store:
    memref.store %x, %m[] : memref<i32>
    cf.br ^exit
  ^exit:
    gpu.return
  }
}
