// Turns a stream of choices into a scenario.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"

namespace plumb::gen {

Scenario generateScenario(Choices &choices, const GeneratorOptions &options);

} // namespace plumb::gen
