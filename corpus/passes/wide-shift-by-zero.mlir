// RUN: mlir-opt %s --arith-emulate-wide-int
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: arith-emulate-wide-int
// Pattern: ConvertShLI
// Cause: The bits that cross between the halves are shifted by the width less the amount, which for
//   an amount of 0 gives poison.
// Confirmed: mlir-runner shows it.
func.func @shift(%x: i64, %by: i64) -> i64 {
  %r = arith.shli %x, %by : i64
  return %r : i64
}
