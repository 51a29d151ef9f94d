// valid: MLIR's verifier accepts the output of an input that it accepted.
#pragma once

#include "properties/Evidence.h"

namespace plumb {

/// `root` must have no dangling use, since the verifier would follow it.
void checkValidity(Operation *root, Findings &findings);

} // namespace plumb
