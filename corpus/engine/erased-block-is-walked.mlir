// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=failure stock=skip
//
// A block is erased while a branch leads to it, and then its region is listed for
// a nested legalize.
module attributes {scn.plan = {version = 1, beyond_stock = true}} {
  scn.graph() ["descend", "descend"] : () -> () {
    scn.op() ["misuse"] : () -> () {
      // CHECK: error: pattern 'misuse' erased a block that 'scn.br' still branches to
      scn.br ^last
    ^unreachable:
      scn.yield()
    ^last:
      scn.yield()
    }
  }
}
