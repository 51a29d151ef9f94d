// RUN: fir-opt %s --constant-argument-globalisation-opt
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: constant-argument-globalisation-opt
// Pattern: CallOpRewriter
// Cause: The op that defines the stored value is inspected, and a block argument has none.
// Unusual: Flang's front end is not known to write such IR.
func.func private @use(!fir.ref<f32>)
func.func @f(%x: f32) {
  %copy = fir.alloca f32 {adapt.valuebyref}
  fir.store %x to %copy : !fir.ref<f32>
  fir.call @use(%copy) : (!fir.ref<f32>) -> ()
  return
}
