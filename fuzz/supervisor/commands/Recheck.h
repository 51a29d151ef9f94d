// Tells the recorded faults that are still there from those that are fixed.
#pragma once

#include "fuzz/supervisor/history/History.h"
#include "fuzz/supervisor/run/RunSettings.h"

namespace plumb {

/// Runs the case of each record of an earlier night, and updates its status.
/// No case starts after `settings.duration`, which must be set.
void recheckRecords(History &history, const Tool &tool,
                    const RunSettings &settings);

} // namespace plumb
