// RUN: mlir-opt %s --allow-unregistered-dialect --test-vector-linearize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: test-vector-linearize
// Pattern: none
// Cause: The legality callback asks an unregistered op for its dialect, and uses the null result.
"other.op"() : () -> ()
