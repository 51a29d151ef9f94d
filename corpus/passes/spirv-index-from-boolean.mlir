// RUN: mlir-opt %s --convert-index-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-index-to-spirv
// Pattern: ConvertIndexCast
// Cause: A boolean needs a select, and gets an integer conversion.
func.func @f(%a: i1) {
  %r = index.castu %a : i1 to index
  return
}
