// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: FoldPadToTensorOp
// Cause: The padding is the least finite number, which is greater than -inf. The pool's own padding
//   is not.
func.func @largest(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %amount = tosa.const_shape {values = dense<[0, 0, 0, 0, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %least = "tosa.const"() <{values = dense<-3.4028235e+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %wide = tosa.pad %x, %amount, %least : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %r = tosa.max_pool2d %wide {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
