// RUN: mlir-opt %s --convert-cf-to-llvm
//
// A block argument gets a new type. Stock leaves the branch in an unreachable
// predecessor with the old one.
// CHECK-COUNT-2: llvm.br ^bb2(%{{.*}} : i64)
func.func @join(%n: index) {
  cf.br ^meet(%n : index)
^orphan:
  cf.br ^meet(%n : index)
^meet(%k: index):
  return
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=valid
