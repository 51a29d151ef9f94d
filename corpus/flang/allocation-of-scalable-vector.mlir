// RUN: fir-opt %s --fir-to-llvm-ir=target=aarch64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: fir-to-llvm-ir
// Pattern: AllocMemOpConversion
// Cause: The size of a scalable vector is used as a fixed number of bytes, which aborts.
// Same-as: sroa-of-scalable-load
func.func @f() -> !fir.heap<vector<[2]xf64>> {
  %p = fir.allocmem vector<[2]xf64>
  return %p : !fir.heap<vector<[2]xf64>>
}
