// RUN: circt-opt %s --comb-overflow-annotating
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=contract stock=contract
//
// Pass: comb-overflow-annotating
// Pattern: CombOpAnnotate
// Cause: It sets its attribute without the rewriter, and reports success whether or not it has
//   changed anything.
// Uncounted: The plain tool shows nothing.
hw.module @f(in %x : i4, in %y : i4, out sum : i4) {
  %sum = comb.add %x, %y : i4
  hw.output %sum : i4
}
