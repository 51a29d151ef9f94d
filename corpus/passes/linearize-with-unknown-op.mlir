// RUN: mlir-opt %s --allow-unregistered-dialect --test-vector-linearize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash stock=crash
//
// Pass: test-vector-linearize
// Pattern: none
// Cause: The legality callback asks an unregistered op for its dialect, and uses the null result.
"other.op"() : () -> ()
