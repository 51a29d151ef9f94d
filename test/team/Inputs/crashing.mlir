// RUN: pair-opt %s --lower-pair=bug=crash
func.func @f(%p: !pair.of<i32>) -> i32 {
  %a, %b = pair.split %p : !pair.of<i32>
  return %a : i32
}
