// RUN: mlir-opt %s --tosa-infer-shapes
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: tosa-infer-shapes
// Pattern: none
// Cause: A cast back to the old type is inserted after the value's defining op, and a block
//   argument has none.
func.func @f(%x: tensor<i32>, %go: tensor<i1>) {
  %start = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<*xi32>
  %r = tosa.while_loop (%v = %start) : (tensor<*xi32>) -> tensor<*xi32> {
    %ranked = tensor.cast %v : tensor<*xi32> to tensor<i32>
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%v: tensor<*xi32>):
    tosa.yield %v : tensor<*xi32>
  }
  return
}
