// A program that is slow to start, such as one in Python, may stay and fork
// itself for each run. docs/outside.md has the protocol.
#pragma once

#include "fuzz/supervisor/system/Process.h"

namespace plumb {

/// Starts the program, to see if it stays. It is kept for later runs.
bool staysResident(const Command &command);

/// As `runToEnd`, for such a program.
Expected<std::optional<Exit>> runResident(const Command &command,
                                          StringRef input, double cpuSeconds,
                                          function_ref<void(StringRef)> read);

} // namespace plumb
