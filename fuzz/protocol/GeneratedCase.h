// Choices to a case: the scenario, and the conditions that it runs under.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "generators/scenarios/Generator.h"

namespace plumb {

struct GeneratedCase {
  gen::Scenario scenario;
  std::string passFlag;
  Conditions conditions;
};

/// The engine's options vary from case to case too.
GeneratedCase generateCase(gen::Choices &choices,
                           const gen::GeneratorOptions &options);

} // namespace plumb
