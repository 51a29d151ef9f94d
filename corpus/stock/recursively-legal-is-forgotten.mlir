// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=api
//
// With rollback off, a pattern calls `legalize` on its region and then fails. That
// call has made a recursively legal op, which stays. Stock forgets that it is one,
// and goes on to convert the op inside it.
// CHECK-NOT: scn.mismatch
module attributes {scn.drill = {version = 1, kind = "order", seed = 2731436585, rollback = false}} {}
