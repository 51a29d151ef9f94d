// The regions of a function in bytecode, and the way back to numbers.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// As `runLoop`, for the running op. Its last operands are what it carries.
Lanes compileLoop(Machine &machine, Region &body, const Lane &lower,
                  const Lane &upper, const Lane &step, bool isSigned,
                  Lanes carried);
/// Gives the results of the op's first region if the condition holds, and else
/// those of its second.
void chooseRegion(Execution &execution, const Term &condition);
/// Runs the bytecode of a function, and gives the numbers of its results.
Lanes runBytecode(Machine &machine, TypeRange types, ArrayRef<Lane> results);

} // namespace plumb::semantics
