// Turns a stream of choices into a program in MLIR's own dialects. It ends on
// any arguments, and keeps its divisors, shifts and indices in range. Only its
// flags and `ub.poison` give poison.
#pragma once

#include "generators/Choices.h"
#include "generators/programs/Dialects.h"

#include <string>

namespace plumb::gen {

enum class Signature : uint8_t {
  /// @main takes values of any types, and returns those that nothing has used.
  Any,
  /// The function takes three i32 and returns a checksum, so that C can call
  /// it.
  Checksum,
};

std::string generateProgram(Choices &choices, Dialects dialects = {},
                            Signature signature = Signature::Any);
/// In `tensor` and `linalg`, or in `tosa`. It is defined if all the dynamic
/// sizes of its arguments are equal. A transform script may follow it.
std::string generateTensorProgram(Choices &choices, Dialects dialects = {},
                                  Signature signature = Signature::Any);

} // namespace plumb::gen
