// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: canonicalize
// Pattern: pattern of seq.firmem
// Cause: It takes each user that is no read port for a write port, and erases it.
// Unusual: Only ports use a memory.
func.func @f() -> !seq.firmem<12 x 20> {
  %memory = seq.firmem 0, 1, undefined, undefined : <12 x 20>
  return %memory : !seq.firmem<12 x 20>
}
