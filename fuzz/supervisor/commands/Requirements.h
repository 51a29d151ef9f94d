// --require.
#pragma once

#include "fuzz/supervisor/commands/Commands.h"
#include "fuzz/supervisor/faults/Summary.h"

namespace plumb {

/// Adds an error for each way in which a required property went unchecked.
/// Returns whether only findings kept them from being checked.
bool checkRequirements(const Invocation &invocation, const Tool &tool,
                       const Summary &summary, std::vector<Remark> &errors);

} // namespace plumb
