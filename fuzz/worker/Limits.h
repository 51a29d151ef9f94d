// How a worker dies: soon when a case runs away, and with a trace when it
// crashes.
#pragma once

#include "probe/records/Activity.h"

namespace plumb {

void dieWithParent();

/// Also makes a death write its stack and its cause into `activity`.
void prepareToDie(Activity &activity);

/// Limits the heap, and poisons it. Returns whether anything now watches it.
bool guardMemory();

/// SIGPROF ends the process after this much more CPU time. Zero lifts the
/// limit.
void limitCpuTime(double seconds);

} // namespace plumb
