// Float ops in bytecode.
#pragma once

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

/// Adds a step for one lane of the op with this name. `meaning` has to outlive
/// the bytecode.
Term compileFloatOp(const Lanewise &x, StringRef name,
                    const LaneMeaning &meaning);

} // namespace plumb::semantics
