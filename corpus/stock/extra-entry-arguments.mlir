// RUN: mlir-opt %s --test-legalize-patterns
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=success stock=skip
//
// The entry block has more arguments than the function type. Stock looks them
// up past the end of the signature conversion, so it is not run. They should
// be carried over.
// CHECK: gpu.func @stage(%arg0: i64) workgroup({{.*}}<6xi8, 3>) private({{.*}}<3xi8, 5>)
gpu.module @device {
  gpu.func @stage(%n: i64) workgroup(%tile: memref<6xi8, 3>) private(%spill: memref<3xi8, 5>) {
    gpu.return
  }
}
