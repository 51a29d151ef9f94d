// RUN: mlir-opt %s --convert-arith-to-llvm
%0 = unrealized_conversion_cast to vector<i16>
%sum, %overflow = arith.addui_extended %0, %0 : vector<i16>, vector<i1>
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
