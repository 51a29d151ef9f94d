// Repairs the clone of a region whose block arguments are pending replacement.
//
// The ops of such a region still use the old block's arguments, which are not
// part of the region. So their clones use them too, and at the commit they would
// get the original's new arguments. Cloning is not virtual and reports no
// mapping, so the original is recognised by its shape.
#pragma once

#include "engine/Workspace.h"

namespace plumb::engine {

/// Call for each new op. If it is part of such a clone, all of that clone gets
/// its own arguments.
void repairIfCloned(Operation *op, Workspace &space);

} // namespace plumb::engine
