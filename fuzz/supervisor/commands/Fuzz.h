// The kinds of fuzzing, for `fuzz` and for `nightly`.
#pragma once

#include "fuzz/supervisor/commands/Supervise.h"

namespace plumb {

using Search = Summary(const Invocation &, uint64_t seed, const Tool &,
                       const RunSettings &);
Search fuzzScenarios, fuzzGuided, fuzzPaths;

/// A night calls it once for each slice. It goes on where it stopped.
using Fuzzer = std::function<Search>;
Fuzzer makeMutantFuzzer();
/// Without pass flags, the programs run under those of the seeds' RUN lines.
Fuzzer makeProgramFuzzer();
bool readsPrograms(const Invocation &invocation, const Tool &tool);

} // namespace plumb
