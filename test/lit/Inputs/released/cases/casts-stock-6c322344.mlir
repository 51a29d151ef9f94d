// RUN: mlir-opt %s --scn-convert
module attributes {scn.plan = {converters = {A = {types = [(i1) -> i11]}}, rollback = false, version = 1 : i64}} {
  scn.op() ["signature A", "clone"] : () -> () {
  ^bb0(%arg0: i1):
    scn.yield(%arg0) : i1
  }
}
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=casts
