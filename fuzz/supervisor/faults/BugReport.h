// A finding as Markdown for an issue tracker, whose readers have no mlir-plumb.
#pragma once

#include "fuzz/supervisor/faults/Fault.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

/// Runs the command that the report gives, on the fault's example. Gives
/// nothing if the run must stop first.
Expected<std::optional<BugReport>> writeBugReport(const Fault &fault,
                                                  const Tool &tool,
                                                  double cpuSeconds,
                                                  StringRef onNewer = "");

} // namespace plumb
