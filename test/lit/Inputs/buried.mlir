// RUN: mlir-opt %s --symbol-dce --convert-math-to-llvm --convert-cf-to-llvm --cse
func.func private @helper(%a: i32, %b: i32) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  return %sum, %a : i32, i32
}
func.func @main(%n: index, %x: i32, %flag: i1, %cells: memref<8xi32>) -> (i32, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pair:2 = func.call @helper(%x, %x) : (i32, i32) -> (i32, i32)
  %total:2 = scf.for %i = %zero to %n step %one iter_args(%s = %pair#0, %k = %n) -> (i32, index) {
    %cell = memref.load %cells[%i] : memref<8xi32>
    %next = arith.addi %s, %cell : i32
    scf.yield %next, %i : i32, index
  }
  cf.cond_br %flag, ^left, ^right(%x : i32)
^left:
  %twice = arith.muli %total#0, %x : i32
  cf.cond_br %flag, ^right(%twice : i32), ^meet(%twice, %total#1 : i32, index)
^right(%y: i32):
  cf.br ^meet(%y, %n : i32, index)
^orphan:
  cf.br ^meet(%x, %one : i32, index)
^meet(%value: i32, %count: index):
  return %value, %count : i32, index
}
