// Turns a stream of choices into a program in MLIR's own dialects. It ends, and
// has no undefined behaviour, whatever the arguments of its @main.
#pragma once

#include "generators/Choices.h"
#include "generators/programs/Dialects.h"

#include <string>

namespace plumb::gen {

std::string generateProgram(Choices &choices, Dialects dialects = {});

} // namespace plumb::gen
