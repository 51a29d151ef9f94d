// RUN: mlir-opt %s --convert-scf-to-openmp
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-scf-to-openmp
// Pattern: ParallelOpLowering
// Cause: An atomic reduction is declared for an integer type that LLVM's atomics do not take.
// Unusual: No compiler is known to use that type there.
func.func @f(%x: i5, %n: index) -> i5 {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i5 {
    scf.reduce(%x : i5) {
    ^bb0(%left: i5, %right: i5):
      %any = arith.ori %left, %right : i5
      scf.reduce.return %any : i5
    }
  }
  return %r : i5
}
