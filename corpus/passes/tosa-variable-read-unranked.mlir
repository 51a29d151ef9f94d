// RUN: mlir-opt %s --tosa-to-mlprogram
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: tosa-to-mlprogram
// Pattern: VariableReadOpConverter
// Cause: TOSA allows a read of a compatible type, and ml_program only of the same.
// Unusual: No compiler is known to use that type there.
tosa.variable @v : tensor<2xi8>
func.func @f() {
  %r = tosa.variable_read @v : tensor<*xi8>
  return
}
