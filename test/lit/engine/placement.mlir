// DEFINE: %{run} = mlir-plumb opt "%s" --scn-convert
// DEFINE: %{casts} = grep -o '"[a-z]* A".* -> .*' | sed 's/(.*) ->//' | sort | uniq -c | FileCheck "%s"
// RUN: %{run} | %{casts} --check-prefix=DOMINANCE
// RUN: %{run} --engine-options=placement=dominance | %{casts} --check-prefix=DOMINANCE
// RUN: %{run} --engine-options=placement=same-block | %{casts} --check-prefix=SAME-BLOCK
// RUN: %{run} --engine-options=placement=one-to-one | %{casts} --check-prefix=ONE-TO-ONE
// RUN: %{run} --engine-options=placement=always | %{casts} --check-prefix=ALWAYS

// Two users each need four casts: 1:1, from two values of one block, from values
// of two blocks, and 1:N.

// DOMINANCE:       1 "source A" i1
// DOMINANCE-NEXT:  1 "source A" i2
// DOMINANCE-NEXT:  1 "source A" i3
// DOMINANCE-NEXT:  1 "target A" (i14, i14)
// SAME-BLOCK:      1 "source A" i1
// SAME-BLOCK-NEXT: 1 "source A" i2
// SAME-BLOCK-NEXT: 2 "source A" i3
// SAME-BLOCK-NEXT: 1 "target A" (i14, i14)
// ONE-TO-ONE:      1 "source A" i1
// ONE-TO-ONE-NEXT: 2 "source A" i2
// ONE-TO-ONE-NEXT: 2 "source A" i3
// ONE-TO-ONE-NEXT: 2 "target A" (i14, i14)
// ALWAYS:          2 "source A" i1
// ALWAYS-NEXT:     2 "source A" i2
// ALWAYS-NEXT:     2 "source A" i3
// ALWAYS-NEXT:     2 "target A" (i14, i14)
module attributes {scn.plan = {version = 1, converters = {A = {types = [
    (i1) -> (i11), (i2) -> (i12, i12), (i3) -> (i13, i13), (i4) -> (i14, i14)]}}}} {
  scn.op() : () -> () {
  ^entry(%d: i4):
    %a, %b = scn.op() ["replace A"] : () -> (i1, i2)
    %c = scn.op() ["split A"] : () -> i3
    scn.br ^left, ^right
  ^left:
    scn.op(%a, %b, %c) : (i1, i2, i3) -> ()
    scn.yield(%d) ["replace A"] : i4
  ^right:
    scn.op(%a, %b, %c) : (i1, i2, i3) -> ()
    scn.yield(%d) ["replace A"] : i4
  }
}
