// The cases of a fuzz run. Each depends only on the seed and its index.
#pragma once

#include "fuzz/findings/Summary.h"
#include "generators/Generator.h"

#include <atomic>

namespace plumb {

class ScenarioSource {
public:
  /// If `engineOptions` is empty, they vary from case to case.
  ScenarioSource(uint64_t seed, gen::GeneratorOptions options,
                 std::string engineOptions)
      : seed(seed), options(std::move(options)),
        engineOptions(std::move(engineOptions)) {}

  /// Safe to call from several threads.
  Case make(uint64_t index);
  /// How many of the cases so far had each family and shape.
  Counts shapeCounts() const;

private:
  uint64_t seed;
  gen::GeneratorOptions options;
  std::string engineOptions;
  std::array<std::atomic<uint64_t>, gen::familyNames.size()> families{};
  std::array<std::atomic<uint64_t>, gen::shapeNames.size()> shapes{};
};

} // namespace plumb
