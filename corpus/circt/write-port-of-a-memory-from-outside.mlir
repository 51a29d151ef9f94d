// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: canonicalize
// Pattern: pattern of seq.firmem.write_port
// Cause: It looks at the op that defines the memory, and there is none.
// Unusual: The memory is a port of the module.
hw.module @f(in %clock : !seq.clock, in %memory : !seq.firmem<4 x 8>, in %address : i2, in %x : i8) {
  %off = hw.constant false
  seq.firmem.write_port %memory[%address] = %x, clock %clock enable %off : <4 x 8>
  hw.output
}
