// RUN: mlir-opt %s --convert-math-to-libm --allow-unregistered-dialect
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: convert-math-to-libm
// Pattern: ScalarOpToLibmCall
// Cause: An unknown op hides the symbol table, and the null result is used.
// Unusual: It needs an unregistered op with a region.
func.func @f(%x: f64) {
  "some.region"() ({
    %r = math.tan %x : f64
    "some.end"() : () -> ()
  }) : () -> ()
  return
}
