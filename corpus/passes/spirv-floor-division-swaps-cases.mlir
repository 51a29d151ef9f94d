// RUN: mlir-opt %s --convert-index-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: convert-index-to-spirv
// Pattern: ConvertIndexFloorDivSPattern
// Cause: The last select has its arms the wrong way round, so operands of one sign get the formula
//   for operands of different signs.
func.func @quotient(%a: index, %b: index) -> index {
  %r = index.floordivs %a, %b
  return %r : index
}
