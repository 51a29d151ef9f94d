// RUN: fir-opt %s --cuf-gpu-convert-to-llvm
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: cuf-gpu-convert-to-llvm
// Pattern: CUFSharedMemoryOpConversion
// Cause: The pattern reports that the shared global is missing, and then goes on with its null
//   address.
// Unusual: Flang's front end is not known to write such IR.
module attributes {llvm.data_layout = "e-i64:64", llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f() {
    %offset = arith.constant 8 : i32
    %p = cuf.shared_memory[%offset : i32] f32 -> !fir.ref<f32>
    llvm.return
  }
}
