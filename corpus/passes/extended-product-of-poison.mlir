// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: none
// Cause: A poison result is built as a spirv.Constant, which cannot hold it.
func.func @f() -> !spirv.struct<(i32, i32)> {
  %seven = spirv.Constant 7 : i32
  %p = ub.poison : i32
  %r = spirv.SMulExtended %seven, %p : !spirv.struct<(i32, i32)>
  return %r : !spirv.struct<(i32, i32)>
} 
