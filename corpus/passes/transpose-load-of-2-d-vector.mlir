// RUN: mlir-opt %s --convert-amdgpu-to-rocdl=chipset=gfx950
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: convert-amdgpu-to-rocdl
// Pattern: TransposeLoadOpLowering
// Cause: A transposing load of a 2-D vector is cast as if it were 1-D.
// Unusual: No compiler is known to use that type there.
func.func @f(%m: memref<32xi8, 3>, %i: index) {
  %r = amdgpu.transpose_load %m[%i] : memref<32xi8, 3> -> vector<2x8xi4>
  return
}
