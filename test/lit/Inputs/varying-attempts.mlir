func.func private @f2(%v0: i16, %v2: i32) -> (i16) {
  %v5 = arith.constant 1 : index
  %v6 = arith.constant 5 : i32
  %v7 = arith.remui %v2, %v6 : i32
  %v8 = arith.index_castui %v7 : i32 to index
  %v9 = arith.constant 1 : index
  %v3 = scf.for %v10 = %v5 to %v8 step %v9 iter_args(%v4 = %v0) -> (i16) {
    %v11 = arith.extsi %v4 : i16 to i32
    scf.yield %v0 : i16
  }
  return %v3 : i16
}
func.func private @f1(%v12: i16, %v13: i32, %v15: i32, %v16: memref<2xi32>) -> (i16) {
  %v17 = func.call @f2(%v12, %v13) : (i16, i32) -> (i16)
  return %v12 : i16
}
func.func @main(%v18: index, %v21: i32, %v22: memref<2xi32>) -> (index, i16) {
  %v19 = arith.index_castui %v18 : index to i16
  %v20 = arith.index_castui %v19 : i16 to index
  %v23 = func.call @f1(%v19, %v21, %v21, %v22) : (i16, i32, i32, memref<2xi32>) -> (i16)
  return %v20, %v23 : index, i16
}
