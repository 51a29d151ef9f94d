// Repairs the clone of a region that is halfway through its conversion.
//
// Cloning is not virtual and reports no mapping, so the original is recognised
// by its shape.
#pragma once

#include "engine/rewrite/Workspace.h"

namespace plumb::engine {

/// Call for each new block. If it is a clone, the copies of the engine's casts
/// become the engine's too, and so do not stay behind.
void adoptClonedCasts(Block *block, Workspace &space);

/// Call for each new op. After a signature conversion, ops still use the old
/// block's arguments. So do their clones, which at the commit would get the
/// original's new arguments. This gives the whole clone its own.
void rebindClonedArguments(Operation *op, Workspace &space);

} // namespace plumb::engine
