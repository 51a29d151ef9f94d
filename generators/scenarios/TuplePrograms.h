// Functions, calls and branches that pass tuples, for the pass --scn-expand.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"

namespace plumb::gen {

Scenario generateTupleProgram(Choices &choices);

} // namespace plumb::gen
