#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace plumb::scn {

/// Runs a scenario's plan through ordinary conversion patterns.
mlir::LogicalResult convertByPlan(mlir::ModuleOp module);

} // namespace plumb::scn
