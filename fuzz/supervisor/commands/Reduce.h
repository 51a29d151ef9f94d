// Reducing one file, for the commands that print the result.
#pragma once

#include "fuzz/supervisor/commands/Commands.h"
#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/run/Reducer.h"

namespace plumb {

struct ReducedFile {
  const Tool &tool;
  Reduction reduction;
  Driver driver;
  /// As in "[crash] the worker died".
  std::string kept;
  /// Holds the fault that was kept, unless that is a clean failure.
  Summary summary = {};
};

/// Among a file's faults that are otherwise as good.
struct FaultPreference {
  std::string name;
  Driver driver;
};

/// Returns what `deliver` does, or else `exitBadInput`.
int reduceFile(const Invocation &invocation, const FaultPreference &preferred,
               function_ref<int(ReducedFile)> deliver);

} // namespace plumb
