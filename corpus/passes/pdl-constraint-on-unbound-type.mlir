// RUN: mlir-opt %s --convert-pdl-to-pdl-interp
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: convert-pdl-to-pdl-interp
// Pattern: none
// Cause: A type that only a constraint uses has no position in the matcher, and the null position
//   is used.
// Unusual: No compiler is known to write such an op.
pdl.pattern : benefit(1) {
  %free = type
  apply_native_constraint "is_wanted"(%free : !pdl.type)
  %root = operation
  rewrite %root with "replace"
}
