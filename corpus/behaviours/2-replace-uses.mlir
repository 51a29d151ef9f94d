// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=success
//
// The uses of %a go to one result of a three-result op. If that made their
// owner count as modified, it would be converted before %b is, and would leave
// a cast.
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)]}}}} {
  // CHECK:      %[[THREE:.*]]:3 = scn.op() : () -> (index, i11, index)
  // CHECK-NEXT: scn.op() : () -> i1{{$}}
  // CHECK-NEXT: %[[B:.*]]:3 = scn.op() : () -> (index, i11, index)
  // CHECK-NEXT: scn.op(%[[THREE]]#1, %[[B]]#1)
  %a = scn.op() ["redirect A"] : () -> i1
  %b = scn.op() ["pick A"] : () -> i1
  scn.op(%a, %b) ["replace A"] : (i1, i1) -> ()
}
