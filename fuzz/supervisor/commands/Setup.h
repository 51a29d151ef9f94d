// What the commands make of their options before they run a case.
#pragma once

#include "fuzz/supervisor/cases/FileSearch.h"
#include "fuzz/supervisor/commands/Commands.h"
#include "fuzz/supervisor/faults/KnownList.h"

namespace plumb {

int refuse(Error error);

/// With a way into the tool, and only the drivers and the engine that the
/// options ask for.
Expected<Tool> openTool(const Invocation &invocation);
/// The list that --update-known adds to. Empty if none was given.
std::string ownKnownList(const Invocation &invocation);
Expected<KnownList> loadKnown(const Invocation &invocation, const Tool &tool,
                              bool replay);
/// In a short run, one hang must not take most of the time.
double timeoutOfGenerated(const Invocation &invocation);
OwnOutput outputOf(const Invocation &invocation);
unsigned jobsOf(const Invocation &invocation);
uint64_t caseLimitOf(const Invocation &invocation);
uint64_t pickSeed(const Invocation &invocation);
gen::GeneratorOptions generatorOptions(const Invocation &invocation);
/// Applies the command line's conditions, which win over a file's own.
std::vector<Case> applyConditions(std::vector<Case> loaded,
                                  const Invocation &invocation, bool replay);

} // namespace plumb
