// RUN: mlir-opt %s --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm | FileCheck %s
// Größe
func.func @f(%a: index) -> index {
  %b = arith.addi %a, %a : index
  return %b : index
}
