// RUN: mlir-opt %s --convert-to-llvm
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-to-llvm
// Pattern: VectorDeinterleaveOpLowering
// Cause: The poison operand of the shuffle gets the unconverted type.
// Unusual: No compiler is known to use that type there.
func.func @f(%v: vector<6xsi8>) {
  %even, %odd = vector.deinterleave %v : vector<6xsi8> -> vector<3xsi8>
  return
}
