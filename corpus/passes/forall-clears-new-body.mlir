// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: canonicalize
// Pattern: ForallOpSingleOrZeroIterationDimsFolder
// Cause: The new loop's terminator is destroyed without the rewriter, and stays on the driver's
//   worklist.
// Uncounted: The plain tool does not show it.
func.func @f(%m: memref<1x8xindex>) {
  scf.forall (%i, %j) in (1, 8) {
    memref.store %j, %m[%i, %j] : memref<1x8xindex>
  }
  return
}
