// RUN: pair-opt %s --lower-pair=bug=no-change
func.func @"</pre><script>alert(1)</script>]]>`é"(%p: !pair.of<i32>) -> i32 {
  %a, %b = pair.split %p : !pair.of<i32>
  return %a : i32
}
