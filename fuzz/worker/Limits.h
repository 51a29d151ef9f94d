// How a worker dies: soon when a case runs away, and with a trace when it
// crashes.
#pragma once

#include "probe/records/Activity.h"
#include "properties/findings/Verdict.h"

namespace plumb {

void dieWithParent();

/// Also makes a death write its stack and its cause into `activity`.
void prepareToDie(Activity &activity);

/// Limits the heap, and poisons it. Gives a reason if nothing now watches it.
std::optional<Skip> guardMemory();

/// SIGPROF ends the process after this much more CPU time. Zero lifts the
/// limit.
void limitCpuTime(double seconds);

} // namespace plumb
