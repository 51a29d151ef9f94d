// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: pattern of index.cmp
// Cause: x - y < 0 becomes x < y, although the subtraction may wrap around.
// Confirmed: mlir-runner shows it.
func.func @is_before(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %r = index.cmp ult(%difference, %zero)
  return %r : i1
}
