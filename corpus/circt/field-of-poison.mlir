// RUN: circt-opt %s --canonicalize
// REQUIRES: circt
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=memory stock=memory
//
// Pass: canonicalize
// Pattern: fold of hw.struct_extract
// Cause: It takes the attribute of poison for a list of fields. So does the folder of
//   `hw.struct_explode`.
// Uncounted: The plain tool survives the read.
hw.module @f(out field : i1) {
  %poison = ub.poison : !hw.struct<only: i1>
  %field = hw.struct_extract %poison["only"] : !hw.struct<only: i1>
  hw.output %field : i1
}
