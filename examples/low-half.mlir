// RUN: mlir-opt %s --cse
func.func @low_half(%n: index) -> index {
  %short = arith.index_cast %n : index to i16
  %back = arith.index_cast %short : i16 to index
  return %back : index
}
