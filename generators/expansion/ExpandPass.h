// --scn-expand: applies the rewrites of plumb/TypeExpansion.h in an order and
// with plans that a seed decides, and verifies the IR after each.
#pragma once

#include "mlir/Pass/Pass.h"
#include "scenario/Dialect.h"

namespace plumb::scn {

std::unique_ptr<Pass> createExpandPass();

} // namespace plumb::scn
