// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// One argument becomes two and one is dropped. Their casts belong in the new
// block.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11, i12), (i5) -> ()]}}}} {
  // CHECK:      ^bb0(%[[X:.*]]: i11, %[[Y:.*]]: i12):
  // CHECK-NEXT: %[[PAIR:.*]] = scn.cast "source A"(%[[X]], %[[Y]])
  // CHECK-NEXT: %[[NONE:.*]] = scn.cast "source A"() : () -> i5
  // CHECK-NEXT: scn.yield(%[[PAIR]], %[[NONE]])
  scn.op() ["signature A"] : () -> () {
  ^entry(%pair: i1, %dropped: i5):
    scn.yield(%pair, %dropped) : i1, i5
  }
}
