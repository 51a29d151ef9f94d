// RUN: mlir-opt %s --convert-to-emitc
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-to-emitc
// Pattern: WhileLowering
// Cause: The variable for a loop-carried index has the converted type, and is assigned the
//   unconverted value.
func.func @f(%start: index, %go: i1) {
  %r = scf.while (%i = %start) : (index) -> index {
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    scf.yield %start : index
  }
  return
}
