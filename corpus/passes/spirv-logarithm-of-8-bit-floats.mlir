// RUN: mlir-opt %s --convert-math-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: convert-math-to-spirv
// Pattern: Log2Log10OpPattern
// Cause: An 8-bit float converts to an integer, and the pattern has no constant factor for that.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @f(%v: vector<2xf8E5M2>) -> vector<2xf8E5M2> {
    %r = math.log10 %v : vector<2xf8E5M2>
    return %r : vector<2xf8E5M2>
  }
}
