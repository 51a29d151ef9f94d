// RUN: mlir-opt %s --cse --mlir-generate-reproducer=%s
// RUN: mlir-opt %s --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%S/tree
// RUN: mlir-opt %s --snapshot-op-locations
// RUN: mlir-opt %s --snapshot-op-locations=filename=snapshot.mlir
func.func @f() {
  return
}
