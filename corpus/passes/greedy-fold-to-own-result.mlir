// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=hang stock=hang
//
// Pass: canonicalize
// Pattern: none
// Newer: shows
// Cause: An op that folds to its own result is folded for ever.
// Uncounted: It is the greedy driver's fault, and no pass's.
%unit = arith.constant 1 : i32
%loop = arith.muli %loop, %unit : i32
"func.call"(%loop) {callee = @use} : (i32) -> ()
func.func private @use(i32)
