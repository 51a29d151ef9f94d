// RUN: mlir-opt %s --convert-cf-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: convert-cf-to-spirv
// Pattern: BranchOpPattern
// Cause: The successor's arguments are replaced without the rewriter, and would stay so after a
//   rollback.
// Uncounted: The plain tool does not show it.
func.func @f(%a: index) {
  cf.br ^next(%a : index)
^next(%b: index):
  return
}
