// crash, hang and memory: a worker neither dies, nor passes its limits, nor
// touches freed or uninitialised memory.
#pragma once

#include "fuzz/tool/Process.h"
#include "fuzz/tool/Symbolizer.h"
#include "properties/Activity.h"

namespace plumb {

/// What happened.
Finding classifyDeath(const Death &death, HeapFault fault,
                      const Frames &frames);

/// Where it happened, and whose fault that is.
void blameDeath(Finding &finding, const Activity &activity,
                const Frames &frames);

} // namespace plumb
