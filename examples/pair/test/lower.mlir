// RUN: pair-opt %s --split-input-file --lower-pair | FileCheck %s

// CHECK-LABEL: func @sum(
// CHECK-SAME: %[[A:.*]]: i32, %[[B:.*]]: i32) -> i32
// CHECK: arith.muli %[[A]], %[[B]]
func.func @sum(%p: !pair.of<i32>) -> i32 {
  %a, %b = pair.split %p : !pair.of<i32>
  %product = arith.muli %a, %b : i32
  return %product : i32
}

// -----

// CHECK-LABEL: func @twice(
// CHECK-COUNT-2: arith.addi
// CHECK-NOT: pair
func.func @twice(%x: i8, %y: i8) -> !pair.of<i8> {
  %p = pair.make %x, %y : !pair.of<i8>
  %q = pair.double %p : !pair.of<i8>
  return %q : !pair.of<i8>
}
