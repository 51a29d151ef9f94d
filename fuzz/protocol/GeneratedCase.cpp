#include "fuzz/protocol/GeneratedCase.h"

#include "scenario/steps/Step.h"
#include "llvm/ADT/StringExtras.h"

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

GeneratedCase generateCase(gen::Choices &choices,
                           const gen::GeneratorOptions &options) {
  // The conditions come first, so that a stream that runs out still varies
  // them.
  Conditions conditions;
  conditions.bare = choices.chance(12);
  bool repeatsAny = choices.chance(3), repeatsGraph = choices.chance(20);
  conditions.acrossModes = choices.chance(8) && !options.rollback;
  conditions.engineOptions = pickEngineOptions(choices);

  gen::Scenario scenario = gen::generateScenario(choices, options);
  // Where uses precede definitions, a driver has the most casts to put in
  // order.
  conditions.repeats =
      scenario.family == gen::Family::Graph ? repeatsGraph : repeatsAny;
  std::string passFlag = scenario.family == gen::Family::Expansion
                             ? "--scn-expand"
                             : "--" + scn::convertPassName.str();
  return {std::move(scenario), std::move(passFlag), std::move(conditions)};
}

} // namespace plumb
