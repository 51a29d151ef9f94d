// RUN: not mlir-plumb opt "%s" --scn-convert --engine-options=explain=1 2>&1 | FileCheck "%s"
// RUN: sed 's/version = 1,/& rollback = false,/' "%s" \
// RUN:   | not mlir-plumb opt --scn-convert --engine-options=explain=1 2>&1 | FileCheck "%s"
// RUN: not mlir-plumb opt "%s" --scn-convert 2>&1 | not grep replaced

// CHECK: error: failed to legalize unresolved materialization from ('i11') to ('i1')
// CHECK: note: see existing live user here
// CHECK: note: pattern 'pick' replaced result #0 of 'scn.op' ('i1') by result #1 of 'scn.op' ('i1')
// CHECK: note: pattern 'replace' replaced result #1 of 'scn.op' ('i1') by result #1 of 'scn.op' ('i11')
// CHECK: note: the type converter of pattern 'replace' has no source materialization
module attributes {scn.plan = {version = 1, converters = {
    A = {types = [(i1) -> (i11)], no_source = [i1]}}}} {
  %a = scn.op() ["pick", "replace A"] : () -> i1
  scn.op(%a) : (i1) -> ()
}
