#include "fuzz/ScenarioSource.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {

static std::string pickEngineOptions(gen::Choices &choices) {
  std::vector<llvm::StringRef> picked;
  if (choices.chance(50))
    picked.emplace_back(choices.pick(
        std::array{"placement=always", "placement=dominance",
                   "placement=same-block", "placement=one-to-one"}));
  if (choices.chance(75))
    picked.emplace_back(
        choices.pick(std::array{"inverse=eager", "inverse=lazy",
                                "inverse=incremental", "inverse=none"}));
  if (choices.chance(10))
    picked.emplace_back("explain=1");
  return llvm::join(picked, ",");
}

Case ScenarioSource::make(uint64_t index) {
  gen::Choices choices(seed, index);
  gen::Scenario scenario = gen::generateScenario(choices, options);
  ++families[static_cast<size_t>(scenario.family)];
  for (auto [shape, count] : llvm::enumerate(shapes))
    count += scenario.shapes.contains(static_cast<gen::Shape>(shape));

  Case testCase{llvm::formatv("<case {0} of seed {1}>", index, seed),
                std::move(scenario.text),
                {scenario.family == gen::Family::Expansion
                     ? "--scn-expand"
                     : "--" + scenarioPass.str()}};
  testCase.generated = true;
  testCase.conditions.bare = choices.chance(12);
  testCase.conditions.engineOptions =
      engineOptions.empty() ? pickEngineOptions(choices) : engineOptions;
  return testCase;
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
