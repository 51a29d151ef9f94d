// RUN: mlir-opt %s --loop-invariant-subset-hoisting
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: loop-invariant-subset-hoisting
// Pattern: none
// Cause: A slice of the outer loop's argument is paired with an insertion into the inner loop's,
//   whose source is defined in the inner loop.
func.func private @make() -> tensor<2xf32>
func.func @f(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%outer = %t) -> tensor<8xf32> {
    %s = scf.for %j = %n to %n step %n iter_args(%inner = %outer) -> tensor<8xf32> {
      %old = tensor.extract_slice %outer[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %new = func.call @make() : () -> tensor<2xf32>
      %next = tensor.insert_slice %new into %inner[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
      scf.yield %next : tensor<8xf32>
    }
    scf.yield %s : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
