// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// A pattern replaces the uses of a result and then erases its op. With
// rollback on, stock's header forbids that, but people write it.
module attributes {scn.plan = {version = 1, beyond_stock = true, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:      %[[THREE:.*]]:3 = scn.op() : () -> (index, i11, index)
  // CHECK-NEXT: %[[CAST:.*]] = scn.cast "source A"(%[[THREE]]#1)
  // CHECK-NEXT: scn.op(%[[CAST]]) : (i1) -> ()
  // CHECK-NEXT: scn.op(%[[THREE]]#1) : (i11) -> ()
  %a = scn.op() ["redirect_erase A"] : () -> i1
  scn.op(%a) : (i1) -> ()
  scn.op(%a) ["replace A"] : (i1) -> ()
}
