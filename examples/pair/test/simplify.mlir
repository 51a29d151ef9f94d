// RUN: pair-opt %s --split-input-file --simplify-pair | FileCheck %s

// CHECK-LABEL: func @range(
// CHECK-NOT: pair.split
// CHECK: pair.order
func.func @range(%x: i32, %y: i32, %flag: i1) -> (i32, i1) {
  %p = pair.make %x, %y : !pair.of<i32>
  %a, %b = pair.split %p : !pair.of<i32>
  %low, %high = pair.order %a, %b : i32
  %range = arith.subi %high, %low : i32
  return %range, %flag : i32, i1
}

// -----

// CHECK-LABEL: func @twice(
// CHECK: pair.sort
// CHECK-NEXT: pair.double
func.func @twice(%x: i8, %y: i8) -> !pair.of<i8> {
  %p = pair.make %x, %y : !pair.of<i8>
  %sorted = pair.sort %p : !pair.of<i8>
  %again = pair.sort %sorted : !pair.of<i8>
  %sum = pair.add %again, %again : !pair.of<i8>
  return %sum : !pair.of<i8>
}
