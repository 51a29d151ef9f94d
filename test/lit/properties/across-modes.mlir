// The plan says nothing of the order of two ops that share no value. With this
// fault it differs between the modes, and only their comparison notices.
//
// RUN: %fresh
// DEFINE: %{check} = mlir-plumb check "%s" --driver=plumb
// RUN: %status 0 %{check} -- --scn-convert
// RUN: %status 1 %{check} --seeded-fault=inlined-ops-go-first -- --scn-convert \
// RUN:   | grep 'error: .drivers-agree. the outputs of rollback on and off first differ'
// RUN: %status 0 %{check} --seeded-fault=inlined-ops-go-first --rollback=off -- --scn-convert
// PLUMB-ACROSS-MODES: on
module attributes {scn.plan = {version = 1}} {
  %a = scn.op() : () -> i1
  scn.op() ["inline"] : () -> () {
    %b = scn.op() : () -> i2
    scn.yield()
  }
}
