// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: canonicalize
// Pattern: fold of comb.divu
// Cause: It takes the attribute of poison for a typed one. So do the folders of the other
//   divisions, the shifts and `comb.sub`.
hw.module @f(out quotient : i8) {
  %poison = ub.poison : i8
  %three = hw.constant 3 : i8
  %quotient = comb.divu %poison, %three : i8
  hw.output %quotient : i8
}
