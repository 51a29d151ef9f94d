// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// A region is cloned while its ops still use the arguments of a replaced
// block. The clone must use its own.
module attributes {scn.plan = {version = 1, beyond_stock = true, converters = {
    A = {types = [(i1) -> (i11), (i5) -> ()]}}}} {
  // CHECK:     ^bb0(%[[A:.*]]: i11):
  // CHECK-DAG: %[[CAST:.*]] = scn.cast "source A"(%[[A]])
  // CHECK-DAG: %[[NONE:.*]] = scn.cast "source A"()
  // CHECK:     scn.op(%[[A]]) : (i11) -> ()
  // CHECK:     scn.yield(%[[CAST]], %[[NONE]])
  scn.isolated() ["signature A", "clone"] : () -> () {
  ^entry(%a: i1, %dropped: i5):
    scn.op(%a) ["replace A"] : (i1) -> ()
    scn.br ^next
  ^next:
    scn.yield(%a, %dropped) : i1, i5
  }
}
