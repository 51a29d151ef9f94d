// RUN: mlir-opt %s --ownership-based-buffer-deallocation
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: ownership-based-buffer-deallocation
// Pattern: none
// Cause: A block gets an argument for the ownership, and a predecessor that is unreachable does not
//   pass one.
func.func @f(%m: memref<2xf32>) {
  cf.br ^exit(%m : memref<2xf32>)
^unreachable:
  cf.br ^exit(%m : memref<2xf32>)
^exit(%passed: memref<2xf32>):
  return
}
