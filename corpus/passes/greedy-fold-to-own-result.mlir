// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=hang stock=hang
//
// An op that folds to its own result is folded for ever.
%unit = arith.constant 1 : i32
%loop = arith.muli %loop, %unit : i32
"func.call"(%loop) {callee = @use} : (i32) -> ()
func.func private @use(i32)
