// valid: MLIR's verifier accepts the output of an input that it accepted.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

/// `root` must have no dangling use, since the verifier would follow it.
OpVerdict checkValidity(Operation *root, bool isRecursive = true);

} // namespace plumb
