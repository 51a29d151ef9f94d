// The last step of a conversion: the engine's casts go, or become real ones.
#pragma once

#include "engine/rewrite/Workspace.h"

namespace plumb::engine {

/// Fails, with a diagnostic, at the first needed cast that cannot be built.
LogicalResult resolveCasts(Workspace &space);

} // namespace plumb::engine
