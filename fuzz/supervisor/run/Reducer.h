// Shrinks a case, its pipeline and its conditions for as long as one fault
// still shows. A worker makes the edits to the IR: see generators/shrink/.
#pragma once

#include "fuzz/supervisor/faults/Fault.h"
#include "fuzz/supervisor/tool/Outcome.h"
#include "fuzz/supervisor/tool/Tool.h"
#include "llvm/Support/Regex.h"

namespace plumb {

struct ReductionLimits {
  /// After this long, the best case so far is the result. So it is when the run
  /// must stop.
  double seconds;
  /// The CPU time after which the result is a hang.
  double timeout;
};

struct Reduction {
  Case testCase;
  Outcome outcome;
  uint64_t ops, opsBefore = 0;
  /// How many cases were run.
  uint64_t tries = 0;
  /// No edit was left to try.
  bool isComplete = false;
};

/// Gives nothing if the fault does not show in the first place. The result has
/// shown it in a fresh worker, unless the run had to stop.
std::optional<Reduction> reduceCase(const Tool &tool, const Case &testCase,
                                    const FaultId &fault,
                                    ReductionLimits limits);

/// Reduces a case that fails cleanly, with an error that `pattern` matches.
std::optional<Reduction> reduceError(const Tool &tool, const Case &testCase,
                                     Driver driver, const llvm::Regex &pattern,
                                     ReductionLimits limits);

} // namespace plumb
