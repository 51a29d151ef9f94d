// The benchmarks. docs/benchmarks.md says what each is for.
#pragma once

#include "bench/PassBench.h"

namespace plumb::bench {

void addRealPasses(PassBench &bench);
void addInverseMapping(PassBench &bench);
void addCastPlacement(PassBench &bench);
/// `tool` must outlive the benchmarks.
void addHarness(const Tool &tool, uint64_t caseCount);

} // namespace plumb::bench
