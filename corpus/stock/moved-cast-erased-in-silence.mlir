// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=erase-order,listener
//
// Converting a signature moves one of the driver's casts. Stock announces it
// as inserted, and later erases it without a word.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK-NOT: cast
  scn.op() ["descend", "signature A"] : () -> () {
  ^entry(%a: i1):
    scn.op(%a) ["replace A"] : (i1) -> ()
    scn.yield()
  }
}
