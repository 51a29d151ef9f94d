// A witness as IR, so that it can be run without our interpreter.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// For `Witness::caller`. `arguments` are those of the call.
std::string printCaller(Machine &machine, FunctionOpInterface function,
                        const Event &arguments);

} // namespace plumb::semantics
