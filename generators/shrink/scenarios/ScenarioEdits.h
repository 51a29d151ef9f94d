// Teaches the shrinker the scenario dialect.
#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace plumb::shrink {

void registerScenarioEdits(mlir::DialectRegistry &registry);

} // namespace plumb::shrink
