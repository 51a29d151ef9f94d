// RUN: mlir-opt %s --convert-arith-to-spirv
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-arith-to-spirv
// Pattern: CmpFOpNanNonePattern
// Cause: A tensor converts to an array, which no SPIR-V comparison takes.
// Unusual: No compiler is known to use that type there.
func.func @f(%a: tensor<4xf32>) {
  %r = arith.cmpf uno, %a, %a : tensor<4xf32>
  return
}
