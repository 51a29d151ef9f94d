// RUN: pair-opt < %s -o -|pair-opt --lower-pair=bug=no-change 2>&1 | FileCheck %s
// RUN: pair-opt %s --emit-bytecode -o %t.bc && \
// RUN:   pair-opt %t.bc --lower-pair=bug=own-builder > /dev/null
// DEFINE: %{lower} = pair-opt \
// DEFINE:   --pass-pipeline="builtin.module(lower-pair{bug=invalid-op})"
// RUN: cat %s | pair-opt | %{lower}
// RUN: pair-opt %S/Inputs.mlirbc --lower-pair=bug=too-few-values

func.func @first(%p: !pair.of<i32>) -> i32 {
  %a, %b = pair.split %p : !pair.of<i32>
  return %a : i32
}
