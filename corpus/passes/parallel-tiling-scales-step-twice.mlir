// RUN: mlir-opt %s '--scf-parallel-loop-tiling=parallel-loop-tile-sizes=3 no-min-max-bounds=1'
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: scf-parallel-loop-tiling
// Pattern: none
// Cause: The test for being in bounds multiplies the inner counter by the step, which it already
//   counts in, so the last iterations are left out.
// Confirmed: mlir-runner shows it.
func.func @every_other(%out: memref<4xi32>, %value: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c2) {
    memref.store %value, %out[%i] : memref<4xi32>
    scf.reduce
  }
  return
}
