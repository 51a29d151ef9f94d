// Runs a case in a tool that cannot be entered. Its exit status tells what
// happened, and its log of actions tells where.
#pragma once

#include "fuzz/supervisor/tool/Outcome.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

Outcome checkBlackBox(const Tool &tool, const Case &testCase,
                      double cpuSeconds);

/// Empty if the tool fails.
std::string transformInBlackBox(const Tool &tool, Case testCase,
                                double cpuSeconds, bool isGeneric = false);

/// Those of `flags` that say how to read the input, and so run no pass.
Flags flagsForReading(const Flags &flags);

} // namespace plumb
