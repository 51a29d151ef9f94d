// RUN: mlir-opt %s --convert-arith-to-llvm
//
// An op folds to its own result, and stock folds it for ever. The pattern
// should get its turn.
// CHECK: %[[RING:.*]] = llvm.or %[[RING]],
module {
  %none = arith.constant 0 : i16
  %ring = arith.ori %ring, %none : i16
}
// PLUMB-FORMAT: 1
// PLUMB-ENGINE-OPTIONS: placement=always
// PLUMB-ROLLBACK: off
// PLUMB-REPEATS: 2
