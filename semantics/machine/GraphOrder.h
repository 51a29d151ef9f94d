// A graph region runs in the order of its uses.
#pragma once

#include "semantics/machine/Program.h"

namespace plumb::semantics {

/// Moves each instruction behind those whose results it needs, and leaves the
/// order as it is otherwise. Returns false if there is a cycle.
bool sortByUses(std::vector<Instruction> &instructions);

} // namespace plumb::semantics
