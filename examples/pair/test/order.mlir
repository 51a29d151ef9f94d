// RUN: pair-opt %s --simplify-pair | FileCheck %s

// CHECK-LABEL: func @least(
// CHECK: pair.order
func.func @least(%x: i32, %y: i32) -> i32 {
  %low, %high = pair.order %x, %y : i32
  %least, %most = pair.order %high, %low : i32
  return %least : i32
}
