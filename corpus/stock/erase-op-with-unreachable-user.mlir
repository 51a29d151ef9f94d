// RUN: mlir-opt %s --scn-convert
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: stock=api
//
// A pattern under the walk driver erases an op. An unreachable block inside uses
// a value of the entry block. RewriterBase::eraseOp erases the entry block first,
// and so announces an op that still has a use.
// CHECK: error: an erased op is unused: got no
module attributes {scn.drill = {version = 1, kind = "walk", seed = 24868509}} {}
