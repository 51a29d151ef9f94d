// What the commands make of their options before they run a case.
#pragma once

#include "fuzz/commands/Commands.h"
#include "fuzz/findings/KnownList.h"

namespace plumb {

int refuse(llvm::Error error);

/// With a way into the tool, and only the drivers and the engine that the
/// options ask for.
llvm::Expected<Toolbox> openToolbox(const Invocation &invocation);
llvm::Expected<KnownList> loadKnown(const Invocation &invocation,
                                    const Toolbox &toolbox, bool replay);
unsigned jobsOf(const Invocation &invocation);
uint64_t caseLimitOf(const Invocation &invocation);
uint64_t pickSeed(const Invocation &invocation);
gen::GeneratorOptions generatorOptions(const Invocation &invocation);
/// Applies the command line's conditions, which win over a file's own.
std::vector<Case> applyConditions(std::vector<Case> loaded,
                                  const Invocation &invocation, bool replay);

} // namespace plumb
