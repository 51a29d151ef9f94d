// Running things side by side.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

namespace plumb {

/// Runs `job` on `count` threads.
void runJobs(unsigned count, function_ref<void()> job);

/// Calls `handle` with each index below `items`, on up to `jobs` threads, until
/// the run must stop.
void forEachInParallel(size_t items, unsigned jobs,
                       function_ref<void(size_t)> handle);

} // namespace plumb
