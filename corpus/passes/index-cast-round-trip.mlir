// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: IndexCastOfIndexCast
// Newer: gone
// Cause: A cast down to i16 and back is dropped, and the high bits stay.
// Upstream: https://github.com/llvm/llvm-project/issues/90296
// Confirmed: mlir-runner shows it.
func.func @low_half(%n: index) -> index {
  %short = arith.index_cast %n : index to i16
  %back = arith.index_cast %short : i16 to index
  return %back : index
}
