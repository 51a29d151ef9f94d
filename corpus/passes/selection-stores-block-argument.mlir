// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=dangling-use stock=dangling-use
//
// Pass: canonicalize
// Pattern: ConvertSelectionOpToSelect
// Cause: The stored value is taken out of a block that is then erased, although it is that block's
//   argument.
// Unusual: No compiler is known to write such an op.
func.func @f(%c: i1, %p: !spirv.ptr<i32, Function>, %x: i32, %y: i32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^then(%x : i32), ^else
  ^then(%passed: i32):
    spirv.Store "Function" %p, %passed : i32
    spirv.Branch ^merge
  ^else:
    spirv.Store "Function" %p, %y : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
