// RUN: mlir-opt %s --reconcile-unrealized-casts
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// The inner round trip shows only once the outer one is gone.
// CHECK:      func.func @layers
// CHECK-NEXT: return %arg0, %arg1, %arg2
func.func @layers(%a: i1, %b: i2, %c: i3) -> (i1, i2, i3) {
  %inner = builtin.unrealized_conversion_cast %a, %b : i1, i2 to f16
  %outer = builtin.unrealized_conversion_cast %inner, %c : f16, i3 to f32
  %p:2 = builtin.unrealized_conversion_cast %outer : f32 to f16, i3
  %q:2 = builtin.unrealized_conversion_cast %p#0 : f16 to i1, i2
  return %q#0, %q#1, %p#1 : i1, i2, i3
}
