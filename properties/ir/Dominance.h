// dominance: every use is dominated by its definition.
//
// A definition dominates the later ops of its block, the blocks that its block
// dominates, and everything nested in those. In a graph region order does not
// count. An op in an unreachable block may use anything.
//
// This shares no code with MLIR's DominanceInfo, which drivers rely on.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

/// Checks the ops inside `root`, which must have no dangling use.
OpVerdict checkDominance(Operation *root);

} // namespace plumb
