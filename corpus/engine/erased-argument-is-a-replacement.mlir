// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=skip
//
// An argument of an erased block gets a user only at the commit, as a replacement.
// That user must not be left with a null operand.
module attributes {scn.plan = {version = 1, beyond_stock = true, mode = "full",
    converters = {A = {}}}} {
  scn.isolated() ["misuse"] : () -> () {
    %a = scn.op() : () -> i1
    // CHECK: error: pattern 'misuse' erased a block that 'scn.br' still branches to
    scn.br ^last(%a : i1)
  ^unreachable:
    %c = scn.op(%b) ["split", "forward A"] : (i1) -> i3
    scn.yield()
  ^last(%b: i1):
    scn.yield()
  }
}
