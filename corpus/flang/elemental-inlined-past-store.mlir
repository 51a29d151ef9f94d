// RUN: fir-opt %s --inline-elementals
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result,contract stock=same-result,contract
//
// Pass: inline-elementals
// Pattern: InlineElementalConversion
// Cause: The pattern computes an element where it is used, though the memory that it reads may
//   have been written since.
func.func @first_plus_three(%x: i64) -> i64 {
  %n = arith.constant 1 : index
  %three = arith.constant 3 : i64
  %variable = fir.alloca i64
  fir.store %x to %variable : !fir.ref<i64>
  %extent = fir.shape %n : (index) -> !fir.shape<1>
  %sums = hlfir.elemental %extent unordered : (!fir.shape<1>) -> !hlfir.expr<1xi64> {
  ^bb0(%unused: index):
    %value = fir.load %variable : !fir.ref<i64>
    %sum = arith.addi %value, %three : i64
    hlfir.yield_element %sum : i64
  }
  fir.store %three to %variable : !fir.ref<i64>
  %first = hlfir.apply %sums, %n : (!hlfir.expr<1xi64>, index) -> i64
  hlfir.destroy %sums : !hlfir.expr<1xi64>
  return %first : i64
}
