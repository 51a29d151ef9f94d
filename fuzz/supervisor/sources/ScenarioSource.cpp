#include "fuzz/supervisor/sources/ScenarioSource.h"

namespace plumb {

Case asCase(GeneratedCase made, std::string name) {
  Case testCase{std::move(name),
                std::move(made.scenario.text),
                {std::move(made.passFlag)},
                std::move(made.conditions)};
  testCase.origin = CaseOrigin::Scenario;
  return testCase;
}

Case ScenarioSource::make(uint64_t index) {
  gen::Choices choices(seed, index);
  GeneratedCase made = generateCase(choices, options);
  ++families[static_cast<size_t>(made.scenario.family)];
  for (auto [shape, count] : llvm::enumerate(shapes))
    count += made.scenario.shapes.contains(static_cast<gen::Shape>(shape));
  Conditions &conditions = made.conditions;
  if (!engineOptions.empty())
    conditions.engineOptions = engineOptions;
  for (Property property : required) {
    conditions.bare &=
        !concernsListener(property) && property != Property::Rollback;
    conditions.repeats |= property == Property::Deterministic;
  }
  return asCase(std::move(made),
                formatv("<case {0} of seed {1}>", index, seed));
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
