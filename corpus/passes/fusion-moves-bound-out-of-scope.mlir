// RUN: mlir-opt %s --affine-loop-fusion
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: affine-loop-fusion
// Pattern: none
// Cause: A slice is copied into another loop, while a bound inside it still uses the induction
//   variable of its old loop.
func.func @f(%m: memref<1x8xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = affine_map<(d0) -> (d0)>(%n) to affine_map<(d0) -> (d0 + 1)>(%n) {
      affine.for %k = affine_map<(d0) -> (d0)>(%n) to affine_map<(d0) -> (d0 + 1)>(%i) {
        affine.store %x, %m[%j, %k] : memref<1x8xi32>
      }
    }
  }
  affine.for %i = 0 to 8 {
  }
  return
}
