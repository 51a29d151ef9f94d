// RUN: mlir-opt %s --convert-math-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-math-to-spirv
// Pattern: Log2Log10OpPattern
// Cause: The constant factor is built with the unconverted element type.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @f(%v: vector<2xf8E5M2>) -> vector<2xf8E5M2> {
    %r = math.log10 %v : vector<2xf8E5M2>
    return %r : vector<2xf8E5M2>
  }
}
