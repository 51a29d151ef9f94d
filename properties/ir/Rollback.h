// rollback: a failed pattern, a failed legalization and an analysis leave the
// very same ops, operands, attributes, properties and blocks.
#pragma once

#include "properties/ir/Snapshot.h"

namespace plumb {

/// `after` must describe the IR as it is now. `event` is what should have left
/// no trace.
Verdict checkNothingChanged(const Snapshot &before, const Snapshot &after,
                            NotUndone::Event event);

} // namespace plumb
