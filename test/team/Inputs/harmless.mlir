// RUN: pair-opt %s --lower-pair=bug=crash
func.func @f(%unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  %p = pair.make %one, %one : !pair.of<i32>
  %a, %b = pair.split %p : !pair.of<i32>
  return %a : i32
}
