// RUN: mlir-opt %s --convert-to-emitc
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-to-emitc
// Pattern: CallOpConversion
// Cause: The call keeps its result type of index, while the callee's becomes size_t.
func.func private @count() -> index
func.func @f() {
  %n = call @count() : () -> index
  return
}
