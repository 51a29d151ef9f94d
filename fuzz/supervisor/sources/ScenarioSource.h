// The cases of a fuzz run. Each depends only on the seed and its index.
#pragma once

#include "fuzz/protocol/GeneratedCase.h"
#include "fuzz/supervisor/faults/Summary.h"

#include <atomic>

namespace plumb {

Case asCase(GeneratedCase made, std::string name);

class ScenarioSource {
public:
  /// If `engineOptions` is empty, they vary from case to case. What is
  /// `required` is checked in every case, and not just in some.
  ScenarioSource(uint64_t seed, gen::GeneratorOptions options,
                 std::string engineOptions, std::vector<Property> required = {})
      : seed(seed), options(std::move(options)),
        engineOptions(std::move(engineOptions)), required(std::move(required)) {
  }

  /// Safe to call from several threads.
  Case make(uint64_t index);
  /// How many of the cases so far had each family and shape.
  Counts shapeCounts() const;

private:
  uint64_t seed;
  gen::GeneratorOptions options;
  std::string engineOptions;
  std::vector<Property> required;
  std::array<std::atomic<uint64_t>, gen::familyNames.size()> families{};
  std::array<std::atomic<uint64_t>, gen::shapeNames.size()> shapes{};
};

} // namespace plumb
