// Choices to a case: the scenario, and the conditions that it runs under.
#pragma once

#include "fuzz/cases/Case.h"
#include "generators/Generator.h"

namespace plumb {

struct GeneratedCase {
  Case testCase;
  gen::Family family;
  gen::Shapes shapes;
};

/// The engine's options vary from case to case too.
GeneratedCase generateCase(gen::Choices &choices,
                           const gen::GeneratorOptions &options);

} // namespace plumb
