// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(linalg-detensorize))'
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: linalg-detensorize
// Pattern: none
// Cause: The pass splits off the entry block and merges it back afterwards, although folding has
//   erased the other block by then.
// Unusual: It needs a cycle of ops, a block that loops for ever, or ops outside of a function.
func.func @f() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}
