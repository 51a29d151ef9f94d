// The drills by name, and the text of a file that asks for one.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"
#include "scenario/steps/Step.h"

namespace plumb::drill {

inline constexpr int formatVersion = 1;

/// docs/scenarios.md says what each does.
inline constexpr std::array<llvm::StringLiteral, 6> kindNames = {
    "converter", "target", "order", "edits", "placement", "reconcile"};

} // namespace plumb::drill

namespace plumb::gen {

Scenario generateDrill(Choices &choices, const GeneratorOptions &options);

} // namespace plumb::gen
