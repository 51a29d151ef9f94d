// RUN: mlir-opt %s --convert-cf-to-spirv
//
// The successor's arguments are replaced without the rewriter, and would stay
// so after a rollback.
func.func @f(%a: index) {
  cf.br ^next(%a : index)
^next(%b: index):
  return
}
// PLUMB-FORMAT: 1
// PLUMB-FAIL: 1 (anonymous namespace)::BranchOpPattern
// PLUMB-EXPECT: plumb=rollback stock=rollback
