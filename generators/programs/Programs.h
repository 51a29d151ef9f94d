// Turns a stream of choices into a program in MLIR's own dialects. It ends, and
// has no undefined behaviour, whatever the arguments of its @main.
#pragma once

#include "generators/Choices.h"

#include <string>

namespace plumb::gen {

/// Those that a program may use beside func and arith.
struct Dialects {
  bool cf = true, scf = true, memref = true, vector = true;
};

std::string generateProgram(Choices &choices, Dialects dialects = {});

} // namespace plumb::gen
