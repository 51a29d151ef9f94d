// RUN: fir-opt %s --array-value-copy
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: array-value-copy
// Pattern: ArrayFetchConversion
// Cause: A subscript of any integer type is allowed, and an index is added to it without a
//   conversion.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%a: !fir.ref<!fir.array<8xf32>>, %i: i64) -> f32 {
  %eight = arith.constant 8 : index
  %shape = fir.shape %eight : (index) -> !fir.shape<1>
  %value = fir.array_load %a(%shape) : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.array<8xf32>
  %r = fir.array_fetch %value, %i : (!fir.array<8xf32>, i64) -> f32
  return %r : f32
}
