// Calls that are too large for the interpreter run as bytecode. All elements of
// their results are compared.
#pragma once

#include "semantics/refinement/Tester.h"

namespace plumb::semantics {

/// `Tested` or `Refuted`, unless no such call could be judged.
std::optional<Comparison> testAsBytecode(const Versions &versions,
                                         const Effort &effort);

} // namespace plumb::semantics
