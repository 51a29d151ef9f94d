// RUN: mlir-opt %s --convert-to-llvm=allow-pattern-rollback=0
%c5 = shape.const_size 5
%0 = shape.mul %c5, %c5 : !shape.size, !shape.size -> !shape.size
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=crash
