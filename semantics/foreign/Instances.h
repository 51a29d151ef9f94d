// An op that stands for a function: a call, or an instance of a circuit.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// Null unless the op's operands and results fit the function. One that has no
/// body needs a `name`: what goes into it is then compared under that name, and
/// anything may come out. The meaning lives in `storage`.
Meaning *meaningOfInstance(Operation *op, SymbolRefAttr symbol,
                           const std::string &name, Program &program,
                           std::deque<Meaning> &storage);

} // namespace plumb::semantics
