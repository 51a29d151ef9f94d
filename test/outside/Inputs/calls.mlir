memref.global "private" constant @five : memref<i32> = dense<5>
func.func private @square(%a: index) -> index {
  %one = arith.constant 1 : index
  %b = arith.addi %a, %one : index
  %c = arith.addi %a, %one : index
  %r = arith.muli %b, %c : index
  return %r : index
}
func.func @narrowed(%a: index) -> index {
  %byte = arith.index_cast %a : index to i8
  %back = arith.index_cast %byte : i8 to index
  %next = affine.apply affine_map<(d) -> (d + 4)>(%back)
  %r = call @square(%next) : (index) -> index
  return %r : index
}
func.func @twice() -> i32 {
  %place = memref.get_global @five : memref<i32>
  %a = memref.load %place[] : memref<i32>
  %b = memref.load %place[] : memref<i32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}
