// RUN: mlir-opt %s --convert-to-llvm=allow-pattern-rollback=0
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// A branch converts the block whose argument it passes, and then uses its
// adaptor. With rollback off, that argument is already gone.
// CHECK: llvm.br ^bb1(%0, %1 : i64, i32)
func.func @spin() {
  return
^unreachable(%size: index, %word: i32):
  cf.br ^unreachable(%size, %word : index, i32)
}
