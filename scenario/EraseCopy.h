// Puts a scenario's shapes to the parts of MLIR that erase IR outside of any
// conversion.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

/// Erases what it can of a copy of `root`, which is isolated from above.
void eraseCopy(Operation *root, Plan::CopyErasure how);

} // namespace plumb::scn
