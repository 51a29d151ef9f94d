// Gives a block of ops what only a graph region allows.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"
#include "generators/scenarios/Sketch.h"

namespace plumb::gen {

/// Adds uses of any of the block's values to its ops, nested ones too, and may
/// shuffle the ops. Forwarding ops get none, so no value can replace itself.
void entangle(SketchBlock &block, Choices &choices, Shapes &shapes);

} // namespace plumb::gen
