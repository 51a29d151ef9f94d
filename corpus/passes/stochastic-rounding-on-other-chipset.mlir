// RUN: mlir-opt %s --convert-amdgpu-to-rocdl=chipset=gfx942
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: convert-amdgpu-to-rocdl
// Pattern: PackedStochRoundFp8OpLowering
// Cause: No instruction is built for a float format that the chipset lacks, and the null result is
//   used.
// Unusual: No compiler is known to use that type there.
func.func @f(%x: f32, %seed: i32) -> vector<4xf8E5M2> {
  %r = amdgpu.packed_stoch_round_fp8 %x + %seed into undef[1] : f32 to vector<4xf8E5M2>
  return %r : vector<4xf8E5M2>
}
