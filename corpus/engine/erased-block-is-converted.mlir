// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=skip
//
// One pattern erases a block that is branched to, and the next converts it.
module attributes {scn.plan = {version = 1, beyond_stock = true, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  scn.op() ["misuse"] : () -> () {
    %a = scn.op() : () -> i1
    // CHECK: error: pattern 'replace' converted a block that was erased
    scn.br ^next(%a : i1) ["replace A"]
  ^next(%b: i1):
    scn.yield()
  }
}
