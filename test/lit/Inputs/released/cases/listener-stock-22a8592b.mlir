// RUN: mlir-opt %s --scn-convert
module attributes {scn.plan = {version = 1 : i64}} {
  scn.op() : () -> () {
    scn.op() ["replace", "split"] : () -> ()
    scn.yield()
  }
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=listener
