// What a generated program means. It runs no pass and no folder, so it cannot
// share a mistake with a lowering.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace plumb::semantics {
using namespace mlir;

/// `function` takes integers and returns one. Gives nothing if it has undefined
/// behaviour, runs for long, or has an op that generated programs do not use.
std::optional<APInt> interpret(FunctionOpInterface function,
                               ArrayRef<APInt> arguments);

} // namespace plumb::semantics
