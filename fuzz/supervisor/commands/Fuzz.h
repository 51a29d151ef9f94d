// The kinds of fuzzing, for `fuzz` and for `nightly`.
#pragma once

#include "fuzz/supervisor/commands/Supervise.h"

namespace plumb {

using Fuzzer = Summary(const Invocation &, uint64_t seed, const Tool &,
                       const RunSettings &);
Fuzzer fuzzScenarios, fuzzGuided, fuzzMutants, fuzzPrograms;

} // namespace plumb
