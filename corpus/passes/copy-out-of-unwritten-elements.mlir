// RUN: mlir-opt %s --affine-data-copy-generate='fast-mem-space=0 generate-dma=false'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: affine-data-copy-generate
// Pattern: none
// Cause: A region that is only written is copied out whole and never copied in, although the loop's
//   step skips some of its elements.
func.func @odd_lanes(%m: memref<4xi8>, %x: i8) {
  affine.for %i = 0 to 4 step 2 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.store %x, %m[%next] : memref<4xi8>
  }
  return
}
