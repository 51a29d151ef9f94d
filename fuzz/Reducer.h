// Shrinks a case, its pipeline and its conditions for as long as one fault
// still shows. A worker makes the edits to the IR: see fuzz/shrink/.
#pragma once

#include "fuzz/findings/Fault.h"
#include "llvm/Support/Regex.h"

namespace plumb {

struct ReductionLimits {
  /// After this long, the best case so far is the result.
  double seconds;
  /// The CPU time after which the result is a hang.
  double timeout;
};

struct Reduction {
  Case testCase;
  Finding finding;
  uint64_t ops, opsBefore;
  /// How many cases were run.
  uint64_t tries;
  std::string picture;
};

/// Gives nothing if the fault does not show in the first place. The result has
/// shown it in a fresh worker.
std::optional<Reduction> reduceCase(const Toolbox &toolbox,
                                    const Case &testCase, const FaultId &fault,
                                    ReductionLimits limits);

/// The same for a case that fails cleanly, with an error that `pattern`
/// matches. That error is the result's finding.
std::optional<Reduction> reduceError(const Toolbox &toolbox,
                                     const Case &testCase, Driver driver,
                                     const llvm::Regex &pattern,
                                     ReductionLimits limits);

/// An output that varies may happen to stay the same for a few runs, so a case
/// with such a finding needs many to show it reliably.
Case withRepeatsFor(llvm::ArrayRef<Finding> findings, Case testCase);

} // namespace plumb
