// The drills by name, and the text of a file that asks for one.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"
#include "scenario/steps/Step.h"

namespace plumb::drill {

inline constexpr int formatVersion = 1;
/// How often a drill is made, each time with other choices.
inline constexpr unsigned usualRounds = 4;

/// docs/scenarios.md says what each does.
inline constexpr std::array<llvm::StringLiteral, 24> kindNames = {
    "converter", "target",    "order",    "edits",    "placement", "reconcile",
    "values",    "cursor",    "helpers",  "misuse",   "reports",   "erasure",
    "undo",      "reach",     "pdl",      "fold",     "dominance", "function",
    "clone",     "redundant", "handover", "analysis", "greedy",    "walk"};
/// The kinds from this one on run MLIR's greedy or walk driver, and no
/// conversion.
inline constexpr size_t firstRewriteKind = kindNames.size() - 2;
/// The kinds that ask only for what the engine promises and stock does not.
inline constexpr std::array<llvm::StringLiteral, 7> engineOnlyKinds = {
    "misuse",    "reports",  "erasure", "clone",
    "redundant", "handover", "analysis"};

} // namespace plumb::drill

namespace plumb::gen {

Scenario generateDrill(Family family, Choices &choices,
                       const GeneratorOptions &options);

} // namespace plumb::gen
