// RUN: circt-opt %s --hw-aggregate-to-comb
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: hw-aggregate-to-comb
// Pattern: HWArrayCreateLikeOpConversion
// Cause: It concatenates the elements as they are, and `comb.concat` takes only signless integers.
hw.module @f(in %x : si8, out both : !hw.array<2xsi8>) {
  %both = hw.array_create %x, %x : si8
  hw.output %both : !hw.array<2xsi8>
}
