// Tells the recorded faults that are still there from those that are fixed.
#pragma once

#include "fuzz/RunSettings.h"
#include "fuzz/history/History.h"

namespace plumb {

/// Runs the case of each record of an earlier night, and updates its standing.
void recheckRecords(History &history, const Toolbox &toolbox,
                    const RunSettings &settings);

} // namespace plumb
