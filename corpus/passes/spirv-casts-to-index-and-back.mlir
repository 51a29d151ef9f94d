// RUN: mlir-opt %s --convert-arith-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=crash,memory
//
// Pass: convert-arith-to-spirv
// Pattern: none
// Cause: The type converter's source materialization takes its input for an integer, and MLIR's
//   driver gives it an index.
func.func @f(%x: i16) -> (index, i16) {
  %sum = arith.addi %x, %x : i16
  %i = arith.index_castui %sum : i16 to index
  %back = arith.index_cast %i : index to i16
  return %i, %back : index, i16
}
