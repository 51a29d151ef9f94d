// RUN: mlir-opt %s --allow-unregistered-dialect --inline
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: inline
// Pattern: none
// Newer: shows
// Cause: An unregistered op with a region might be a symbol table, and the walk over symbol uses
//   then passes on a null reference.
// Unusual: It needs an unregistered op with a region.
"other.region"() ({
  %one = arith.constant 1 : i32
}) : () -> ()
