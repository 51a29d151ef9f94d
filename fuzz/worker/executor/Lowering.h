// Brings tensors, linalg and complex numbers to ops that have semantics, by
// MLIR's own passes. A fault of those cancels out, so this is a narrowing.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace plumb {

mlir::LogicalResult lowerByDefault(mlir::ModuleOp module, bool isInput);

} // namespace plumb
