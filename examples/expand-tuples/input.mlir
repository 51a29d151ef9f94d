// RUN: mlir-opt %s --load-pass-plugin=%lib/expand-tuples.so \
// RUN:   --pass-pipeline='builtin.module(expand-tuples,reconcile-unrealized-casts)' \
// RUN:   | FileCheck %s --implicit-check-not=tuple

!pair = tuple<i32, tuple<f32, tuple<>>>

// CHECK-LABEL: func @choose(
// CHECK-SAME: %[[C:.*]]: i1, %[[A0:.*]]: i32 {demo.first}, %[[A1:.*]]: f32 {demo.first},
// CHECK-SAME: %[[B0:.*]]: i32, %[[B1:.*]]: f32) -> (i32 {demo.out}, f32 {demo.out})
func.func @choose(%c: i1, %a: !pair {demo.first}, %b: !pair) -> (!pair {demo.out}) {
  // CHECK-NEXT: cf.cond_br %[[C]], ^bb1(%[[A0]], %[[A1]] : i32, f32), ^bb1(%[[B0]], %[[B1]] : i32, f32)
  cf.cond_br %c, ^join(%a : !pair), ^join(%b : !pair)
// CHECK-NEXT: ^bb1(%[[X0:.*]]: i32, %[[X1:.*]]: f32):
^join(%chosen: !pair):
  // CHECK-NEXT: return %[[X0]], %[[X1]]
  return %chosen : !pair
}

// CHECK-LABEL: func @twice(
func.func @twice(%c: i1, %a: !pair, %b: !pair) -> !pair {
  // CHECK-NEXT: %[[FIRST:.*]]:2 = call @choose(%arg0, %arg1, %arg2, %arg3, %arg4)
  %first = call @choose(%c, %a, %b) : (i1, !pair, !pair) -> !pair
  // CHECK-NEXT: %[[SECOND:.*]]:2 = call @choose(%arg0, %arg3, %arg4, %[[FIRST]]#0, %[[FIRST]]#1)
  %second = call @choose(%c, %b, %first) : (i1, !pair, !pair) -> !pair
  // CHECK-NEXT: return %[[SECOND]]#0, %[[SECOND]]#1
  return %second : !pair
}
