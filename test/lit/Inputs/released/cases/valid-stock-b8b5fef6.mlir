// RUN: mlir-opt %s --convert-func-to-llvm
func.func private @g(tensor<2xi8>)
%f = func.constant @g : (tensor<2xi8>) -> ()
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
