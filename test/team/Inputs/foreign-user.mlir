// RUN: pair-opt %s --allow-unregistered-dialect --lower-pair
func.func @f(%p: !pair.of<i32>) {
  %sum = pair.add %p, %p : !pair.of<i32>
  "other.print"(%sum) : (!pair.of<i32>) -> ()
  return
}
