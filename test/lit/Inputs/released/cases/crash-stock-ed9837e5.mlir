// RUN: mlir-opt %s --convert-async-to-llvm
%0 = async.runtime.create : !async.value<tuple<i8>>
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
