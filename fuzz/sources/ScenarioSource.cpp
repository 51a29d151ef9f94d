#include "fuzz/sources/ScenarioSource.h"

#include "fuzz/sources/GeneratedCase.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {

Case ScenarioSource::make(uint64_t index) {
  gen::Choices choices(seed, index);
  GeneratedCase made = generateCase(choices, options);
  ++families[static_cast<size_t>(made.family)];
  for (auto [shape, count] : llvm::enumerate(shapes))
    count += made.shapes.contains(static_cast<gen::Shape>(shape));
  made.testCase.name = llvm::formatv("<case {0} of seed {1}>", index, seed);
  if (!engineOptions.empty())
    made.testCase.conditions.engineOptions = engineOptions;
  return std::move(made.testCase);
}

Counts ScenarioSource::shapeCounts() const {
  Counts counts;
  for (auto [index, count] : llvm::enumerate(families))
    if (llvm::is_contained(options.families, static_cast<gen::Family>(index)))
      counts.emplace_back("generator " + gen::familyNames[index].str(), count);
  for (auto [name, count] : llvm::zip(gen::shapeNames, shapes))
    counts.emplace_back(name, count);
  return counts;
}

} // namespace plumb
