// RUN: mlir-opt %s --convert-scf-to-openmp --allow-unregistered-dialect
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-scf-to-openmp
// Pattern: ParallelOpLowering
// Cause: An unknown op hides the symbol table, and the null result is used.
// Same-as: libm-call-in-unknown-op
func.func @f(%n: index, %x: i32) {
  "unknown.op"() ({
    %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %sum = arith.addi %a, %b : i32
        scf.reduce.return %sum : i32
      }
    }
  }) : () -> ()
  return
}
